"""A user's table of publications: a count for each grant, or a dated row for each paper."""

import re
from datetime import date

from pqwh.ingest.dates import MISSING, RecordDates
from pqwh.ingest.documents import BadInput
from pqwh.ingest.fapesp.process_numbers import process_of
from pqwh.ingest.loading import Row
from pqwh.ingest.tables import Layout, Record, read_records

_LAYOUT = Layout(
    headers={
        "process": ["process", "processo", "n processo"],
        "publications": ["publications", "publicacoes"],
        "published_on": ["published on", "publication date", "date", "year", "ano"],
        "counted_on": ["counted on"],
        "paper": ["doi", "title", "titulo"],
    },
    required=["process"],
)
_WHOLE_NUMBER = re.compile(r"(\d{1,6})(?:[.,]0{1,2})?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def read_outcomes(content: bytes) -> list[Row]:
    records = [
        (process, each) for each in read_records(content, _LAYOUT) if (process := process_of(each))
    ]
    dates = RecordDates([record for _, record in records], ("published_on", "counted_on"))
    present = {column for _, record in records for column in record.cells}
    if "publications" in present:
        return _counts(records, dates)
    if "published_on" not in present:
        raise BadInput("outcomes need a `publications` column, or a `published_on` one")
    rows: dict[object, Row] = {}
    for process, record in records:
        text = record.text("published_on") or ""
        # A paper known only by its year must not count before that year is over.
        day = (
            date(int(text), 12, 31) if _YEAR.fullmatch(text) else dates.read(record, "published_on")
        )
        if day is None and "paper" in record.cells:
            raise record.error("the paper has no date")
        identity = (process, (record.text("paper") or record.place).lower())
        rows.setdefault(
            identity, (process, int(day is not None), day, dates.read(record, "counted_on"))
        )
    return list(rows.values())


def _counts(records: list[tuple[str, Record]], dates: RecordDates) -> list[Row]:
    rows: dict[tuple[str, date], Row] = {}
    for process, record in records:
        text = record.text("publications") or ""
        if text.lower() in MISSING:
            continue  # Unknown, not unproductive.
        count, day = _WHOLE_NUMBER.fullmatch(text), dates.read(record, "counted_on")
        if not count:
            raise record.error(f"{text!r} is not a number of publications")
        if day is None:
            raise record.error("a count needs its `counted_on` date")
        row = (process, int(count[1]), None, day)
        if rows.setdefault((process, day), row) != row:
            raise record.error(f"process {process} has two different counts on {day}")
    return list(rows.values())
