"""Journal articles and full conference papers in the XML export."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

from lxml import etree

from pqwh.ingest.lattes import fields
from pqwh.ingest.lattes.fields import YEARS, OwnerNames
from pqwh.ingest.lattes.records import Owner, Paper
from pqwh.ingest.text import clean

Element: TypeAlias = etree._Element

_EMPTY = etree.Element("EMPTY")
# Kind, path, the suffix of the title and year attributes, and the venue's attribute.
_LISTS = [
    ("journal", "ARTIGOS-PUBLICADOS/ARTIGO-PUBLICADO", "ARTIGO", "TITULO-DO-PERIODICO-OU-REVISTA"),
    ("conference", "TRABALHOS-EM-EVENTOS/TRABALHO-EM-EVENTOS", "TRABALHO", "NOME-DO-EVENTO"),
]
_FULL_NAME = "NOME-COMPLETO-DO-AUTOR"
_ORDERS = {str(order): order for order in range(10_000)}


def parts(production: Element) -> tuple[Element, Element]:
    """The basic data and the details, which the schema puts first. Either may be absent."""
    children = iter(production)
    basics = next(children, _EMPTY)
    return basics, next(children, _EMPTY)


def read_papers(root: Element, owner: Owner) -> Iterator[Paper]:
    owner_names = OwnerNames(owner)
    for kind, path, suffix, venue in _LISTS:
        title, year = f"TITULO-DO-{suffix}", f"ANO-DO-{suffix}"
        for paper in root.iterfind(f"PRODUCAO-BIBLIOGRAFICA/{path}"):
            basics, details = parts(paper)
            if kind == "conference" and basics.get("NATUREZA") != "COMPLETO":
                continue
            yield Paper(
                kind,
                YEARS.get(basics.get(year, "")),
                clean(basics.get(title, "")),
                _doi(basics),
                clean(details.get(venue, "")) or None,
                fields.issn(details.get("ISSN", "")) if kind == "journal" else None,
                *_authors(paper, owner, owner_names),
            )


def _doi(basics: Element) -> str | None:
    if doi := fields.doi(basics.get("DOI", "")):
        return doi
    # Other addresses may hold a DOI too, but with a tail such as "/abstract" stuck to it.
    page = basics.get("HOME-PAGE-DO-TRABALHO", "")
    return fields.doi(page.strip("[] ").partition("]")[0]) if "doi.org/" in page else None


@lru_cache(maxsize=4096)
def _citation_name(names: str) -> str:
    """An author with a CV may come with all their spellings. The page shows the first."""
    return clean(names.lstrip("; ").partition(";")[0])


def _authors(
    paper: Element, owner: Owner, owner_names: OwnerNames
) -> tuple[list[str], list[str | None], int | None]:
    listed = [
        (
            _ORDERS.get(author.get("ORDEM-DE-AUTORIA", ""), len(_ORDERS)),
            _citation_name(author.get("NOME-PARA-CITACAO") or author.get(_FULL_NAME, "")),
            author.get("NRO-ID-CNPQ") or None,
            author,
        )
        for author in paper.iterchildren("AUTORES")
    ]
    listed.sort(key=itemgetter(0))
    names = [author[1] for author in listed]
    ids = [author[2] for author in listed]
    if owner.lattes_id and owner.lattes_id in ids:
        return names, ids, ids.index(owner.lattes_id) + 1
    full_names = [author[3].get(_FULL_NAME, "") for author in listed]
    if owner.name in full_names:
        return names, ids, full_names.index(owner.name) + 1
    return names, ids, owner_names.position(full_names) or owner_names.position(names)
