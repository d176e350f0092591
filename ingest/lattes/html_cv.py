"""Reading a saved CV page: its owner, and which list each heading opens."""

import re
from collections.abc import Iterator
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pqwh.ingest.documents import BadInput
from pqwh.ingest.lattes import fields, html_career
from pqwh.ingest.lattes.fields import YEARS, OwnerNames
from pqwh.ingest.lattes.html_career import rows
from pqwh.ingest.lattes.html_headings import COUNTED_LISTS, IGNORED_HEADINGS, IGNORED_SECTIONS
from pqwh.ingest.lattes.html_items import read_items
from pqwh.ingest.lattes.html_papers import read_paper
from pqwh.ingest.lattes.records import Cv, Owner
from pqwh.ingest.text import clean

_OWNER_SECTIONS = {"Identificacao", "FormacaoAcademicaTitulacao", "AreasAtuacao"}
_LATTES_ID = re.compile(r"(?<!\d)\d{16}(?!\d)")
_UPDATED = re.compile(r"atualização do currículo em (\d\d/\d\d/\d{4})")
_OBTAINED = re.compile(r"Ano de obtenção:\s*(\d{4})")
_AREA = re.compile(r"/\s*Área:\s*([^/]+)")
_PAGE_END = re.compile(r"</(?:html|body)", re.IGNORECASE)


def read_html_cv(text: str) -> Cv:
    if not _PAGE_END.search(text, max(0, len(text) - 2000)) and not _PAGE_END.search(text):
        raise BadInput("the page is cut off, so its last sections are missing: save it again")
    page = LexborHTMLParser(text)
    header = page.css_first("div.infpessoa")
    sections = dict(_sections(page)) if header else {}
    if header is None or "Identificacao" not in sections:
        raise BadInput("not a Lattes CV page in a known layout: it has no Identificação section")
    cv = Cv(_owner(header, sections))
    for name, section in sections.items():
        if name in COUNTED_LISTS:
            _read_lists(cv, name, section)
        elif name in html_career.SECTIONS:
            html_career.read_section(cv, name, section)
        elif name not in IGNORED_SECTIONS and name not in _OWNER_SECTIONS:
            cv.notices.append(f"section {name!r} is not understood, and nothing in it is counted")
    return cv


def _sections(page: LexborHTMLParser) -> Iterator[tuple[str, LexborNode]]:
    """Each section starts with a named anchor. The menu repeats the titles, not the anchors."""
    for title in page.tags("h1"):
        anchor = title.parent
        if anchor and anchor.parent and anchor.tag == "a" and (name := anchor.attrs.get("name")):
            yield name, anchor.parent


def _owner(header: LexborNode, sections: dict[str, LexborNode]) -> Owner:
    summary = clean(header.text(separator=" "))
    updated = _UPDATED.search(summary)
    if not updated:
        raise BadInput("the page has no 'Última atualização' line: save the CV in Portuguese")
    try:
        updated_at = datetime.strptime(updated[1], "%d/%m/%Y")
    except ValueError:
        raise BadInput(f"the update date {updated[1]} is not a date") from None
    identity = {clean(label): value.text() for label, value in rows(sections["Identificacao"])}
    name = clean(identity.get("Nome", ""))
    if not name:
        raise BadInput("the Identificação section has no name")
    lattes_id = _LATTES_ID.search(summary)
    areas = [_AREA.search(clean(value.text())) for _, value in rows(sections.get("AreasAtuacao"))]
    return Owner(
        format="html",
        lattes_id=lattes_id[0] if lattes_id else None,
        name=name,
        orcid=fields.orcid(identity.get("Orcid iD", "")),
        updated_at=updated_at,
        first_doctorate_year=min(
            filter(None, _doctorate_years(sections.get("FormacaoAcademicaTitulacao"))), default=None
        ),
        citation_names=fields.citation_names(identity.get("Nome em citações bibliográficas", "")),
        areas=list(dict.fromkeys(area[1].strip().removesuffix(".") for area in areas if area)),
    )


def _doctorate_years(section: LexborNode | None) -> Iterator[int | None]:
    for period, degree in rows(section):
        text = degree.text().lstrip()
        unfinished = ("Doutorado em andamento", "Doutorado interrompido")
        if text.startswith("Doutorado") and not text.startswith(unfinished):
            obtained = _OBTAINED.search(text)
            yield YEARS.get(obtained[1]) if obtained else html_career.period(period)[1]


def _read_lists(cv: Cv, name: str, section: LexborNode) -> None:
    counted = COUNTED_LISTS[name]
    owner_names = OwnerNames(cv.owner)
    for heading, subheading, entries in _lists(section):
        kind = counted.get((heading, subheading))
        if kind is None:
            if entries and not {heading, subheading} & IGNORED_HEADINGS:
                title = subheading or heading or name
                cv.notices.append(f"list {title!r} is not understood, and is not counted")
        elif not entries and kind != "other_technical":  # Real pages leave only that one empty.
            raise BadInput(f"no entry found under {subheading or heading!r}: unknown page layout")
        elif kind in ("journal", "conference"):
            cv.papers += [read_paper(kind, entry.html or "", owner_names) for entry in entries]
        else:
            cv.items += read_items(kind, entries)


def _lists(section: LexborNode) -> Iterator[tuple[str, str, list[LexborNode]]]:
    """Lists are not nested in the markup: an entry belongs to the headings that precede it."""
    heading = subheading = ""
    entries: list[LexborNode] = []
    for node in section.css(".transform, .inst_back, .cita-artigos"):
        if node.tag == "span":
            entries.append(node)
            continue
        yield heading, subheading, entries
        entries = []
        if "inst_back" in (node.attrs["class"] or ""):
            heading, subheading = clean(node.text()), ""
        else:
            subheading = clean(node.text())
    if not heading:
        raise BadInput("a section has none of the expected headings: unknown page layout")
    yield heading, subheading, entries
