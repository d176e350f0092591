"""A report's words and numbers in its language."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text("utf-8"))


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, **values: Any) -> str:
        group, _, name = key.partition(".")
        return str(read_toml(f"texts/{self.language}")[group][name]).format(**values)

    def term(self, text: str) -> str:
        """A verdict, axis, task or other name from the results. An unknown one stays as it is."""
        return str(read_toml(f"texts/{self.language}")["terms"].get(text, text))

    def number(self, value: float | None, digits: int = 3, sign: str = "") -> str:
        if value is None:
            return "–"
        text = f"{value:{sign}z.{digits}f}"
        return text.replace(".", ",") if self.language == "pt" else text

    def percent(self, share: float | None, digits: int = 0) -> str:
        return "–" if share is None else f"{self.number(100 * share, digits)}%"

    def p_value(self, value: float) -> str:
        return f"<{self.number(0.001)}" if value < 0.001 else self.number(value)

    def spread(self, mean: float, deviation: float | None, digits: int = 3) -> str:
        suffix = "" if deviation is None else f" ± {self.number(deviation, digits)}"
        return self.number(mean, digits) + suffix

    def listing(self, items: Iterable[str]) -> str:
        return "; ".join(items) or self("common.none")
