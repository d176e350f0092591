"""What changed in the marts across a refresh."""

from dataclasses import dataclass, field
from typing import Any

from pqwh.warehouse.database import Connection, has_table
from pqwh.warehouse.marts import select
from pqwh.warehouse.names import fold

Row = dict[str, Any]

_AWARDS = """
    select pq_awards.*, seniority, coalesce(end_date, make_date(end_year, 12, 31)) as ends_on,
        max(coalesce(start_date, make_date(start_year, 1, 1)))
            over (partition by area) as latest_start
    from pq_awards left join levels on pq_awards.level = levels.code
    order by name, start_year
"""


@dataclass
class State:
    awards: list[Row] = field(default_factory=list)
    people: dict[str, Row] = field(default_factory=dict)


def read_state(connection: Connection) -> State:
    if not all(
        has_table(connection, "main", each) for each in ("pq_awards", "researchers", "levels")
    ):
        return State()
    people = select(
        connection, "select lattes_id, name, cv_updated_on, file_id from researchers order by name"
    )
    return State(select(connection, _AWARDS), {row["lattes_id"]: row for row in people})


def _listed_as(award: Row) -> tuple[Any, ...]:
    return fold(award["name"]), award["start_year"], award["institution"]


def _describe(award: Row) -> str:
    return f"{award['name']}, {award['level']}, {award['start_year']}-{award['end_year'] or ''}"


def describe_changes(before: State, after: State) -> dict[str, list[str]]:
    kinds = (
        "New grants",
        "Ended grants",
        "Extended grants",
        "Promotions",
        "Links gained",
        "Links lost",
    )
    changes: dict[str, list[str]] = {kind: [] for kind in kinds}
    # A grant's id changes with its link, so it is also looked up by how it was listed.
    old = {key: award for award in before.awards for key in (award["award_id"], _listed_as(award))}
    previous: dict[str, Row] = {}
    for award in sorted(after.awards, key=lambda each: each["start_year"]):
        was = old.get(award["award_id"]) or old.get(_listed_as(award))
        holder = award["lattes_id"] or fold(award["name"])
        last, previous[holder] = previous.get(holder), award
        if was is None:
            changes["New grants"].append(_describe(award))
            if last and (last["seniority"] or 99) < (award["seniority"] or 0):
                changes["Promotions"].append(
                    f"{award['name']}: {last['level']} to {award['level']}"
                )
            continue
        if was["ends_on"] and award["ends_on"]:
            if was["latest_start"] < award["ends_on"] <= award["latest_start"]:
                changes["Ended grants"].append(_describe(award))
            if was["end_date"] and award["ends_on"] > was["ends_on"]:
                changes["Extended grants"].append(_describe(award))
        for kind, one in (("Links gained", award), ("Links lost", was)):
            if was["lattes_id"] != award["lattes_id"] and one["lattes_id"]:
                changes[kind].append(f"{_describe(award)} ({award['link_method']})")
    changes["New CVs"] = [
        row["name"] for key, row in after.people.items() if key not in before.people
    ]
    changes["Updated CVs"] = [
        f"{row['name']}, {row['cv_updated_on']}"
        for key, row in after.people.items()
        if before.people.get(key, row)["file_id"] != row["file_id"]
    ]
    return changes
