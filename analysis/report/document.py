"""The parts that a report is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str = ""  # "note", "warning" or "code".
    lead: str = ""  # Set in bold before the text.


@dataclass(frozen=True)
class Cell:
    text: str
    style: str = ""


@dataclass(frozen=True)
class Table:
    name: str  # Of its LaTeX file.
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    is_prose: bool = False  # Its cells wrap, where numbers would not.


@dataclass(frozen=True)
class Figure:
    name: str  # Of its SVG and PNG files.
    caption: str
    draw: Callable[[Any], None]  # Takes a matplotlib figure.
    is_wide: bool = False


@dataclass(frozen=True)
class Gallery:
    figures: Sequence[Figure]


Part = Heading | Paragraph | Table | Gallery


@dataclass
class Document:
    title: str
    subtitle: str
    is_synthetic: bool
    parts: list[Part] = field(default_factory=list)
