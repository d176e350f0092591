"""The page's two-column sections: a period on the left, what was done on the right."""

import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pqwh.ingest.documents import BadInput
from pqwh.ingest.lattes import fields
from pqwh.ingest.lattes.fields import YEARS
from pqwh.ingest.lattes.own_grant import is_own_cnpq_scholarship, is_pq_grant
from pqwh.ingest.lattes.records import Affiliation, Cv, Item
from pqwh.ingest.text import clean

_SERVICES = {
    "MembroCorpoEditorial": "editorial_board",
    "RevisorPeriodico": "journal_review",
    "MembroComiteAssessoramento": "advisory_committee",
    "RevisorProjetoFomento": "funding_review",
}
_POSTS = {
    "Direção e administração": "management",
    "Conselhos, Comissões e Consultoria": "commission",
}
SECTIONS = {"AtuacaoProfissional", "ProjetosPesquisa", "PremiosTitulos", *_SERVICES}

_CELLS = "div.layout-cell-3, div.layout-cell-9"
_YEAR = re.compile(r"\d{4}")

Row = tuple[str, LexborNode]


def read_section(cv: Cv, name: str, section: LexborNode) -> None:
    if name == "AtuacaoProfissional":
        for employer, employer_rows in _employers(section):
            _read_employer(cv, employer, employer_rows)
        return
    section_rows = rows(section)
    if not section_rows:
        raise BadInput(f"no entry found in section {name!r}: unknown page layout")
    if name == "ProjetosPesquisa":
        cv.items += _funded_projects(section_rows, cv.owner.name)
    elif name == "PremiosTitulos":
        for label, value in section_rows:
            year, title = period(label)[0], _sentence(value.text())
            cv.items.append(Item("award", year, year, title, is_pq_grant=is_pq_grant(title)))
    else:
        kind = _SERVICES[name]
        cv.items += [
            Item(kind, *period(label), clean(value.text().partition(":")[2]))
            for label, value in section_rows
        ]


def rows(section: LexborNode | None) -> list[Row]:
    return _pairs(section.css(_CELLS)) if section else []


@lru_cache(maxsize=4096)
def period(label: str) -> tuple[int | None, int | None]:
    """'03/2019 - 2021' is (2019, 2021), and '2024 - Atual' is (2024, None)."""
    start, _, end = label.partition("-")
    first, last = _YEAR.search(start), _YEAR.search(end)
    return YEARS.get(first[0]) if first else None, YEARS.get(last[0]) if last else None


def _pairs(cells: list[LexborNode]) -> list[Row]:
    labels, values = cells[::2], cells[1::2]
    return [(label.text(strip=True), value) for label, value in zip(labels, values, strict=False)]


def _sentence(text: str) -> str:
    return clean(text).removesuffix(".")


def _with_continuations(section_rows: list[Row]) -> Iterator[tuple[str, str, list[LexborNode]]]:
    """A row with no label continues the one above it."""
    starts = [at for at, (label, _) in enumerate(section_rows) if label]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        label, value = section_rows[start]
        yield label, value.text(), [more for _, more in section_rows[start + 1 : end]]


def _funded_projects(section_rows: list[Row], owner: str) -> Iterator[Item]:
    for label, title, more in _with_continuations(section_rows):
        details = more[-1].text() if more else ""
        description, _, facts = details.rpartition("Situação:")
        team, is_funded, funders = facts.partition("Financiador(es):")
        if is_funded:
            title = clean(title)
            grants = [each.rpartition(" - ") for each in clean(funders).split(" / ")]
            own = is_own_cnpq_scholarship(
                [(funder, nature.startswith("Bolsa")) for funder, _, nature in grants],
                f"{owner} - Coordenador" in clean(team),
            ) or is_pq_grant(title, description.lstrip().removeprefix("Descrição: "))
            yield Item("funded_project", *period(label), title, is_pq_grant=own)


def _employers(section: LexborNode) -> Iterator[tuple[str, list[Row]]]:
    nodes = section.css(f"div.inst_back, {_CELLS}")
    headings = {heading.mem_id for heading in section.css("div.inst_back")}
    starts = [at for at, node in enumerate(nodes) if node.mem_id in headings]
    if not starts:
        raise BadInput("no employer found in Atuação Profissional: unknown page layout")
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield _sentence(nodes[start].text()), _pairs(nodes[start + 1 : end])


def _read_employer(cv: Cv, employer: str, employer_rows: list[Row]) -> None:
    # The heading reads "Name, ACRONYM, Country".
    name, *rest = employer.rsplit(", ", 2)
    acronym = rest[0] if len(rest) == 2 else None
    for label, text, more in _with_continuations(employer_rows):
        if not (label[0].isdigit() or label[0] == "-"):
            continue  # "Outras informações" is free text, and could start like an activity.
        text = text.lstrip()
        if text.startswith("Vínculo"):
            cv.affiliations.append(Affiliation(name, acronym, *period(label)))
        elif text.startswith("Pesquisa e desenvolvimento"):
            cv.items += [
                Item("research_line", *period(label), clean(line.text()))
                for cell in more
                for line in cell.css("a")
            ]
        for opening, kind in _POSTS.items():
            if text.startswith(opening):
                title = _sentence(more[0].text().replace("Cargo ou função", "", 1)) if more else ""
                unit = name + text.removeprefix(opening)
                cv.items.append(fields.post(kind, *period(label), title, unit))
