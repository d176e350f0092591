"""Auditing every area, and comparing what their criteria weigh."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from pqwh.analysis.audit.area_choice import list_areas
from pqwh.analysis.audit.cohort import load_cohort
from pqwh.analysis.audit.options import Options
from pqwh.analysis.audit.setting import MIN_PER_CLASS
from pqwh.analysis.audit.study import audit, prepare
from pqwh.analysis.audit.weights import AreaTask, compare_weights
from pqwh.analysis.execution.plans import Plan, together
from pqwh.analysis.results import Results, stack
from pqwh.warehouse.database import connect
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.marts import require_current_marts
from pqwh.warehouse.names import fold

HEADERS = {
    "criteria_by_area": [
        *["task", "criterion", "area", "verdict", "beyond_age"],
        *["odds_ratio_per_sd", "odds_ratio_per_sd_low", "odds_ratio_per_sd_high"],
    ],
    "area_differences": ["task", "criterion", "window", "areas", "p_value", "q_value", "differs"],
}
# Enough that one area's slow last job seldom leaves a core idle, and few enough for memory.
_AREAS_AT_ONCE = 4
_SHARED = ("format", "created_at", "versions", "seed", "inputs", "criteria", "is_synthetic")

Keeper = Callable[[Results, str], Plan[None]]  # Writes an area's results to the named subfolder.


@dataclass(frozen=True)
class _Audited:
    """The little that is kept in memory of a finished area."""

    results: Results
    tasks: dict[str, AreaTask]


def audit_areas(database: Path, options: Options, keep: Keeper) -> Plan[Results]:
    areas, skipped = _list_areas(database)
    folders = _folders(areas)

    def audit_one(area: str) -> Plan[_Audited | None]:
        own = replace(options, area=area)
        try:
            results = yield from audit(database, own)
        except PqwhError as error:
            skipped[area] = str(error)
            return None
        yield from keep(results, folders[area])
        tables = {"criteria_by_area": _verdicts(results), "drivers": results.where("drivers")}
        return _Audited(Results(results.run, tables), _tasks(database, own, results))

    done = yield from together({area: audit_one(area) for area in folders}, _AREAS_AT_ONCE)
    audited = {area: each for area, each in done.items() if each}
    if not audited:
        reasons = "".join(f"\n{area}: {reason}" for area, reason in skipped.items())
        raise PqwhError(f"No area could be audited.{reasons}")
    tables = yield from _compare(audited)
    first = next(iter(audited.values())).results.run
    run = {name: first[name] for name in _SHARED} | {
        "study": "areas",
        "options": first["options"] | {"area": None},
        "folders": {area: folders[area] for area in audited},
        "tasks_by_area": {area: each.results.run["tasks"] for area, each in audited.items()},
        "skipped": sorted(skipped),
        "why_skipped": dict(sorted(skipped.items())),
    }
    return Results(run, tables)


def _list_areas(database: Path) -> tuple[list[str], dict[str, str]]:
    """Those worth loading, and why the rest are not. A national list brings dozens with no CVs."""
    with connect(database, read_only=True) as connection:
        require_current_marts(connection)
        query = "select coalesce(area_key, ''), count(distinct lattes_id) from pq_awards group by 1"
        linked = dict(connection.execute(query).fetchall())
        sizes = {area: linked[key] for area, key in sorted(list_areas(connection).items())}
    small = {
        area: f"only {size} of its holders are linked to a CV."
        for area, size in sizes.items()
        if size < MIN_PER_CLASS
    }
    return [area for area in sizes if area not in small], small


def _folders(areas: list[str]) -> dict[str, str]:
    """For each area, a name of its own that is safe whatever the area is called."""
    folders: dict[str, str] = {}
    for number, area in enumerate(areas):
        name = f"area-{fold(area).replace(' ', '-')[:80]}"
        folders[area] = f"{name}_{number}" if name in folders.values() else name
    return folders


def _verdicts(results: Results) -> pd.DataFrame:
    adding = {(row["task"], row["block"]) for row in results.rows("beyond_seniority", adds=True)}
    return pd.DataFrame(
        {name: row[name] for name in ("task", "criterion", "verdict")}
        | {"beyond_age": (row["task"], row["block"]) in adding}
        for row in results.rows("criterion_verdicts")
    )


def _tasks(database: Path, options: Options, results: Results) -> dict[str, AreaTask]:
    with connect(database, read_only=True) as connection:
        cohort = load_cohort(connection, options)
    return {
        task: AreaTask.of(setting, results.rows("drivers", task=task))
        for task, [setting] in prepare(cohort, replace(options, compare=False)).items()
        if setting.is_large_enough
    }


def _compare(audited: Mapping[str, _Audited]) -> Plan[dict[str, pd.DataFrame]]:
    names = dict.fromkeys(task for each in audited.values() for task in each.tasks)
    compared = yield from together(
        {
            task: compare_weights({a: e.tasks[task] for a, e in audited.items() if task in e.tasks})
            for task in names
        }
    )
    tables = stack("area", {area: each.results.tables for area, each in audited.items()})
    tables |= stack("task", compared)
    if "weights" in tables and "criteria_by_area" in tables:
        tables["criteria_by_area"] = tables["criteria_by_area"].merge(tables["weights"], "left")
    return tables
