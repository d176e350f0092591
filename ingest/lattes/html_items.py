"""The page's numbered entries other than papers. Each is one run of formatted text."""

import re
from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborNode

from pqwh.ingest.lattes.fields import YEARS, context_hash
from pqwh.ingest.lattes.records import Item
from pqwh.ingest.text import clean

# Titles hold years too, so each pattern finds the last one that its own kind of text follows.
_BEFORE_DEGREE = re.compile(
    r"(.*)\.\s+(\d{4})(?:\.\s+(?:\d+\s+f\.\s+)?(?:Disserta|Tese|Inicia)|\s+-\s)", re.DOTALL
)
_BEFORE_NOTE = re.compile(r"(.*)\.\s+(\d{4})\.\s*\(", re.DOTALL)
_BEFORE_ANYTHING = re.compile(r"(.*)\.\s+(\d{4})\.", re.DOTALL)
_BEFORE_REGISTRATION = re.compile(r"(.*)\.\s+(\d{4})(?:,\s*([^.]*))?\.\s*Patente:", re.DOTALL)
_EMPTY_NOTE = re.compile(r"\d{4}\.\s+\.\s*$")
_NUMBER = re.compile(r"Número do registro:\s*(.*?)\s*,\s*(?:data de registro|título):", re.DOTALL)
_OFFICE = re.compile(r"Instituição de registro:\s*(.*?)\.\s*(?:Dep[óo]sito|$)", re.DOTALL)
# The full stop after a name, which is not the one after an initial.
_NAME_END = re.compile(r"\.(?<!\b\w\.)\s")


def read_items(kind: str, entries: list[LexborNode]) -> Iterator[Item]:
    if kind == "other_technical":
        for entry in entries:
            # The note that ends an entry says what it is. A course at the level
            # "aperfeiçoamento" gets an empty note.
            text = entry.text()
            if "(Curso de curta duração ministrado" in text or _EMPTY_NOTE.search(text[-40:]):
                yield _work("short_course", entry)
            elif "(Desenvolvimento de material didático ou instrucional" in text:
                yield _work("instructional_material", entry)
    else:
        read = _READERS.get(kind, _work)
        for entry in entries:
            yield read(kind, entry)


def _dated(text: str, pattern: re.Pattern[str]) -> tuple[str, int | None, str]:
    """Split an entry into what precedes its year, the year, and what follows."""
    found = pattern.match(text) or _BEFORE_ANYTHING.match(text)
    return (found[1], YEARS.get(found[2]), text[found.end() :]) if found else (text, None, "")


def _student_work(kind: str, text: str) -> Item:
    """'Student. Title. 2019. Dissertação ...'"""
    head, year, _ = _dated(text, _BEFORE_DEGREE)
    name_end = _NAME_END.search(head)
    student, title = (head[: name_end.start()], head[name_end.end() :]) if name_end else (head, "")
    return Item(kind, year, year, clean(title), context_hash(student))


def _supervision(kind: str, entry: LexborNode) -> Item:
    return _student_work(kind, entry.text())


def _defence(kind: str, entry: LexborNode) -> Item:
    return _student_work(kind, entry.text().split("Participação em banca de", 1)[-1])


def _title(head: str, entry: LexborNode) -> str:
    """What follows the authors. They end in ' . ', or in '. ' when the owner is alone."""
    owner = entry.css_first("b") if " . " not in head else None
    if owner:
        return clean(head.partition(owner.text())[2].lstrip(". "))
    return clean(head.split(" . ", 1)[-1])


def _work(kind: str, entry: LexborNode) -> Item:
    """'Authors . Title. 2019. (Note).'"""
    head, year, _ = _dated(entry.text(), _BEFORE_NOTE)
    return Item(kind, year, year, _title(head, entry))


def _jury(kind: str, entry: LexborNode) -> Item:
    """'Members. Title. 2019. Institution.' Nothing but a full stop ends the members."""
    head, year, institution = _dated(entry.text(), _BEFORE_ANYTHING)
    last_member_on = head.rpartition("; ")[2]
    title = re.split(r"\.\.\s|\.(?<!\b\w\.)\s", last_member_on, maxsplit=1)[-1]
    return Item(kind, year, year, clean(title), context_hash(institution.strip().rstrip(".")))


def _registration(kind: str, entry: LexborNode) -> Item:
    """'Authors . Title. 2019, Country. Patente: ... Instituição de registro: Office.'"""
    text = entry.text()
    found = _BEFORE_REGISTRATION.match(text)
    head, year, _ = _dated(text, _BEFORE_REGISTRATION)
    number, office = _NUMBER.search(text), _OFFICE.search(text)
    return Item(
        kind,
        year,
        year,
        _title(head, entry),
        context_hash(number[1] if number else ""),
        (clean(found[3] or "") or None) if found else None,
        clean(office[1]) if office else None,
    )


_READERS: dict[str, Callable[[str, LexborNode], Item]] = {
    "masters_supervision": _supervision,
    "doctoral_supervision": _supervision,
    "postdoc_supervision": _supervision,
    "undergraduate_supervision": _supervision,
    "masters_board": _defence,
    "doctoral_board": _defence,
    "habilitation_board": _jury,
    "patent": _registration,
    "software": _registration,
}
