"""Dates as spreadsheets and people write them."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import Any

from pqwh.ingest.tables import Record
from pqwh.warehouse.names import fold

MISSING = {"", "na", "n/a", "null", "nan", "none", "-"}
_TIME = re.compile(r"(?:,?\s+|T)\d{1,2}:\d\d.*$")
_MONTH_NAMES = "jan fev|feb mar abr|apr mai|may jun jul ago|aug set|sep out|oct nov dez|dec"
_MONTHS = {
    name: month for month, names in enumerate(_MONTH_NAMES.split(), 1) for name in names.split("|")
}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_PLAUSIBLE_YEARS = range(1950, 2100)


def is_month_first(values: Iterable[Any]) -> bool:
    """Dates are day-first, as in Brazil, unless some of a file's can only be month-first."""
    for value in values:
        parts = _parts(value) if isinstance(value, str) else []
        numeric = len(parts) == 3 and all(part.isdigit() for part in parts)
        if numeric and int(parts[0]) <= 12 < int(parts[1]) <= 31:
            return True
    return False


def parse_date(value: Any, *, month_first: bool = False) -> date | None:
    """None if `value` is not a date."""
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, date):
        return value
    try:
        parsed = _from_parts(_parts(re.sub(r"^(\d{5})\.\d+$", r"\1", str(value))), month_first)
    except (ValueError, KeyError, OverflowError):
        return None
    return parsed if parsed.year in _PLAUSIBLE_YEARS else None


def _parts(text: str) -> list[str]:
    parts = re.findall(r"\d+|[a-z]{3,}", fold(_TIME.sub("", text)))
    if len(parts) == 1 and len(parts[0]) == 8 and parts[0].isdigit():
        return [parts[0][:4], parts[0][4:6], parts[0][6:]]
    return parts


def _from_parts(parts: list[str], month_first: bool) -> date:
    if len(parts) == 1 and len(parts[0]) == 5:
        return _SPREADSHEET_EPOCH + timedelta(days=int(parts[0]))
    day, month, year = parts
    if day.isdigit() and len(day) == 4:
        year, day = day, year
    elif day.isalpha() or (month_first and month.isdigit()):
        day, month = month, day
    century = 0 if len(year) > 2 else 2000 if int(year) < 70 else 1900
    return date(
        century + int(year), int(month) if month.isdigit() else _MONTHS[month[:3]], int(day)
    )


class RecordDates:
    """Reads a table's dates, all in one order of day and month."""

    def __init__(self, records: Sequence[Record], columns: Sequence[str]) -> None:
        values = {record.cells.get(column) for record in records for column in columns}
        self.month_first = is_month_first(values)

    def read(self, record: Record, column: str) -> date | None:
        value = record.cells.get(column)
        if value is None or str(value).lower() in MISSING:
            return None
        parsed = parse_date(value, month_first=self.month_first)
        if parsed is None:
            order = "month/day/year, like others here" if self.month_first else "day/month/year"
            raise record.error(f"{record.text(column)!r} is not a date ({order})")
        return parsed

    def period(self, record: Record, first: str, last: str) -> tuple[date, date | None]:
        start, end = self.read(record, first), self.read(record, last)
        if not start:
            raise record.error("the start date is blank")
        if end and end < start:
            raise record.error(f"the grant ends ({end}) before it starts ({start})")
        return start, end
