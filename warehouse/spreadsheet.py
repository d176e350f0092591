"""Writing CSV cells that a spreadsheet will neither run nor round."""

import re
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FRAGILE_ID = re.compile(r"0\d+|\d{12,}|\d+[eE]\d+")


def as_cell(value: Any) -> Any:
    """A leading apostrophe keeps a formula from running, and an id from losing digits."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula or _FRAGILE_ID.fullmatch(value) else value
