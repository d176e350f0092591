"""Values that the XML and the page spell alike."""

import re
from functools import lru_cache
from urllib.parse import unquote
from zlib import crc32

from pqwh.ingest.lattes.own_grant import is_pq_grant
from pqwh.ingest.lattes.records import Item, Owner
from pqwh.ingest.text import clean
from pqwh.warehouse.names import fold

# A look-up is the fastest way to read a year, and gives None for typing such as "rint" or 2917.
YEARS = {str(year): year for year in range(1900, 2100)}

_DOI = re.compile(r"10\.\d{4,9}/.+")
_ISSN = re.compile(r"\d{6,7}[\dX]")
_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")

# The same co-authors come back on paper after paper.
_folded = lru_cache(maxsize=4096)(fold)


def doi(text: str) -> str | None:
    found = _DOI.search(unquote(text) if "%" in text else text)
    return "".join(found[0].split()).rstrip(".,;").lower() if found else None


def issn(text: str) -> str | None:
    digits = text.strip().replace("-", "").upper()
    return digits.zfill(8) if _ISSN.fullmatch(digits) else None


def orcid(text: str) -> str | None:
    found = _ORCID.search(text)
    return found[0] if found else None


def citation_names(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(clean, text.split(";")))))


def context_hash(text: str) -> int:
    return crc32(clean(text).lower().encode())


def post(kind: str, start: int | None, end: int | None, title: str, unit: str) -> Item:
    """A management post or a seat on a commission, at the named employer and unit."""
    where = context_hash(unit.replace(",", " ").replace(".", " "))
    return Item(kind, start, end, title, where, is_pq_grant=is_pq_grant(title))


class OwnerNames:
    """Finds the CV's owner in an author list that does not mark them."""

    def __init__(self, owner: Owner) -> None:
        self._names = {_folded(name) for name in [owner.name, *owner.citation_names]}

    def position(self, authors: list[str]) -> int | None:
        for position, name in enumerate(authors, 1):
            if _folded(name) in self._names:
                return position
        return None
