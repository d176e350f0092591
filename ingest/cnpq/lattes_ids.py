"""Lattes ids in tables, where spreadsheets drop their zeros and round their last digit."""

import re

_WHOLE = re.compile(r"(?<!\d)\d{16}(?!\d)")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+?\d+")


def is_rounded(value: object) -> bool:
    """Spreadsheets keep 15 digits of a number, and a Lattes id has 16."""
    if isinstance(value, int | float):
        return value >= 10**15 and (value % 10 == 0 or value >= 2**53)
    return bool(_SCIENTIFIC.fullmatch(str(value)))


def lattes_id_in(value: object) -> str | None:
    if value is None or is_rounded(value):
        return None
    text = f"{value:.0f}" if isinstance(value, float) else str(value)
    if whole := _WHOLE.search(text):
        return whole[0]
    # A short number is some other id, such as a row number.
    digits = text.lstrip("'").removesuffix(".0")
    return digits.zfill(16) if digits.isdecimal() and 11 <= len(digits) < 16 else None
