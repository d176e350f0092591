"""What both readers emit. These fields are the allow-list: nothing else leaves a CV."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Owner(NamedTuple):
    format: str
    lattes_id: str | None
    name: str
    orcid: str | None
    updated_at: datetime
    first_doctorate_year: int | None
    citation_names: list[str]
    areas: list[str]


class Affiliation(NamedTuple):
    institution: str
    acronym: str | None
    start_year: int | None
    end_year: int | None


class Item(NamedTuple):
    kind: str  # The `item_kind` of the criteria seed.
    start_year: int | None
    end_year: int | None  # None while a period is open.
    title: str
    # Tells apart items with one title (by student, employer or registration number)
    # without storing a third party's name.
    context_hash: int = 0
    country: str | None = None
    office: str | None = None
    is_pq_grant: bool = False


class Paper(NamedTuple):
    kind: str
    year: int | None
    title: str
    doi: str | None
    venue: str | None
    issn: str | None
    authors: list[str]  # Citation names, in the order of authorship.
    author_ids: list[str | None]
    owner_position: int | None  # From 1.


@dataclass
class Cv:
    owner: Owner
    affiliations: list[Affiliation] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
