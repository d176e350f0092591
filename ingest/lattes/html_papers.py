"""A paper's entry on the page.

These functions take the entry as the HTML parser writes it back, so its quoting and
escaping are uniform. Walking each author's nodes instead would double the time of a CV.
"""

import re
from functools import lru_cache

from pqwh.ingest.lattes import fields
from pqwh.ingest.lattes.fields import YEARS, OwnerNames
from pqwh.ingest.lattes.records import Paper
from pqwh.ingest.text import clean

_TAG = re.compile(r"<[^>]*>")
_TAB_ORDER = re.compile(r' tabindex="\d+"')
_LATTES_LINK = re.compile(r"lattes\.cnpq\.br/(\d{16})")
_DOI_LINK = re.compile(r'href="([^"]*)"')
_SORT_YEAR = 'ordenacao="ano">'
_EVENT_YEAR = re.compile(r", (\d{4})[,.]")
_LAST_YEAR = re.compile(r"(.*), (\d{4})\.", re.DOTALL)


def read_paper(kind: str, markup: str, owner_names: OwnerNames) -> Paper:
    sort_key = markup.find(_SORT_YEAR)
    start = markup.find("</span>", sort_key) + 7 if sort_key >= 0 else markup.find(">") + 1
    doi = None
    if (icon := markup.find("icone-doi", start)) >= 0:
        link = _DOI_LINK.search(markup, markup.rfind("<", 0, icon))
        doi = fields.doi(_text(link[1])) if link else None
        start = markup.find("</a>", icon) + 4
    byline, reference = _split_byline(markup[start:].removesuffix("</span>"))
    names, ids, owner_position = _authors(byline)
    year, title, venue, issn = _article(reference) if kind == "journal" else _proceedings(reference)
    position = owner_position or owner_names.position(names)
    return Paper(kind, year, title, doi, venue or None, issn, names, ids, position)


def _text(markup: str) -> str:
    if "<" in markup:
        markup = _TAG.sub("", markup)
    # Undo the page's own escaping; `clean` undoes the one that is inside the CV's data.
    return clean(markup.replace("&amp;", "&"))


_recurring_text = lru_cache(maxsize=4096)(_text)


def _split_byline(markup: str) -> tuple[str, str]:
    byline, ending, reference = markup.partition(" . ")
    if "</b>. " in byline:  # The owner is the only author.
        byline, ending, reference = markup.partition("</b>. ")
    if ending:
        return byline, reference
    # A few entries end their authors with a semicolon.
    byline, _, reference = markup.rpartition(" ; ")
    return byline, reference


@lru_cache(maxsize=4096)
def _author(markup: str) -> tuple[str, str | None, bool]:
    link = _LATTES_LINK.search(markup)
    return _text(markup), link[1] if link else None, "<b>" in markup


def _authors(byline: str) -> tuple[list[str], list[str | None], int | None]:
    names: list[str] = []
    ids: list[str | None] = []
    owner_position = None
    # Without its tab order, a co-author's markup is the same on every paper and is read once.
    for markup in _TAB_ORDER.sub("", byline).split("; "):
        name, lattes_id, is_bold = _author(markup)
        if name and name != "et.al":
            names.append(name)
            ids.append(lattes_id)
            if is_bold and owner_position is None:
                owner_position = len(names)
    return names, ids, owner_position


def _article(reference: str) -> tuple[int | None, str, str, str | None]:
    """'Title. Journal, v. 1, p. 2-3, 2019.', then a citation look-up with the same fields."""
    shown, _, lookup = reference.partition("cvuri=")
    shown = shown[: shown.rfind("<")] if lookup else shown
    dated = _LAST_YEAR.match(shown)
    year = YEARS.get(dated[2]) if dated else None
    # Only the look-up says where a title ends when the journal's name has a full stop.
    numbers, _, names = lookup.partition("&amp;titulo=")
    title, _, rest = names.rpartition("&amp;sequencial=")
    if title:
        journal = rest.partition("nomePeriodico=")[2].partition('"')[0]
        issn = numbers.partition("issn=")[2].partition("&")[0]
        return year, _text(title), _recurring_text(journal), fields.issn(issn)
    text = _text(shown.partition("<sup>")[0] if "<sup>" in shown else dated[1] if dated else shown)
    title, _, venue = text.partition(", v. ")[0].rpartition(". ")
    return year, title or venue, venue if title else "", None


def _proceedings(reference: str) -> tuple[int | None, str, str, None]:
    """'Title. In: Event, 2018, City. Proceedings, 2019. p. 1-8.' The last year is the paper's."""
    text = _text(reference)
    title, has_event, rest = text.partition(". In: ")
    if not has_event:
        dated = _LAST_YEAR.match(text)
        return (YEARS.get(dated[2]), dated[1], "", None) if dated else (None, text, "", None)
    dated, event = _LAST_YEAR.match(rest), _EVENT_YEAR.search(rest)
    year = dated[2] if dated else event[1] if event else ""
    return YEARS.get(year), title, rest[: event.start()] if event else "", None
