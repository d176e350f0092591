"""The rows that an audit studies, from the marts or from the user's own query."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from pqwh.analysis.arrays import Flags, Floats, Ints
from pqwh.analysis.audit.area_choice import choose_area
from pqwh.analysis.audit.gaps import load_traits
from pqwh.analysis.audit.options import LEVEL_TASKS, PROMOTION, WINDOWS, Options
from pqwh.analysis.selection.rules import RULES
from pqwh.warehouse.database import Connection
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.marts import select
from pqwh.warehouse.queries.people import spells_across_windows

_NOT_FEATURES = {"label", "level", "lattes_id", "year", "start_year", "end_year", "reference_year"}
_NOT_FEATURES |= {"is_cv_stale", "is_promoted"}
_DESCRIPTIONS = {"award_id", "area_key", "start_source"}

_UNIT_ROWS = {
    "decision": "from award_features",
    # A year's level is set against what was known at the end of the year before.
    "year": """
        select held.award_id, held.level, held.area_key,
            features.year as reference_year, features.* exclude (year)
        from holder_years as held join researcher_features as features
            on held.lattes_id = features.lattes_id and held.year = features.year + 1""",
}

_WELL_LINKED = 0.8
_LINKS_BY_YEAR = """
    select year - 1, count(lattes_id), count(*)
    from (
        select lattes_id, unnest(generate_series(start_year, {last_counted})) as year
        from pq_awards where coalesce(area_key, '') = $area
    )
    where year between $first and $last group by all
"""


@dataclass
class Cohort:
    area: str | None
    features: dict[str, Floats]  # NaN where unknown.
    labels: dict[str, Floats]  # By task: 1, 0, or NaN for a row that the task leaves out.
    people: Ints
    years: Floats | None = None
    levels: list[Any] | None = None
    left_out: dict[str, int] = field(default_factory=dict)
    texts: dict[str, list[str | None]] = field(default_factory=dict)  # The columns of no number.
    criteria: dict[str, dict[str, Any]] = field(default_factory=dict)  # The seed's rows.
    traits: pd.DataFrame = field(default_factory=pd.DataFrame)  # Each row's groups.
    # As [row, border]: the spells that two neighbouring windows both count. None if unknown.
    overlaps: dict[str, Floats | None] = field(default_factory=dict)
    area_key: str | None = None  # None for a user's query.

    def overlap(self, criterion: str) -> Floats | None:
        """None for a criterion whose windows cannot be added up."""
        if self.criteria.get(criterion, {}).get("kind") != "count":
            return None
        return self.overlaps.get(criterion, np.zeros((len(self.people), 2)))

    def is_official(self, criterion: str) -> bool:
        """A user's own column is audited under any rule."""
        return bool(self.criteria.get(criterion, {}).get("is_official", True))

    def count_levels(self, rows: Flags) -> dict[str, int]:
        levels = (str(level) for level, kept in zip(self.levels or [], rows, strict=False) if kept)
        return dict(sorted(Counter(levels).items()))

    def ignored_columns(self, options: Options) -> list[str]:
        """The text columns that a query's author may have meant as features."""
        used = _NOT_FEATURES | _DESCRIPTIONS | {name.lower() for name in options.given}
        return sorted(set(self.texts) - used) if options.query else []


def criterion_of(column: str) -> str:
    stem, _, window = column.rpartition("_")
    return stem if stem and window in WINDOWS else column


def load_cohort(connection: Connection, options: Options) -> Cohort:
    if options.query:
        cohort = _cohort(connection, _run_user_query(connection, options.query), None, {})
        # A query's columns may be anything, so what their windows share cannot be looked up.
        spells = "select distinct criterion from activities where end_year > start_year"
        cohort.overlaps = dict.fromkeys(name for (name,) in connection.sql(spells).fetchall())
        return cohort
    area, key = choose_area(connection, options.area)
    parameters = {"area": key, "first": options.first_year or 0, "last": options.last_year or 9999}
    rows = connection.sql(
        f"""select unit_rows.*, is_promoted from ({_UNIT_ROWS[options.unit]}) as unit_rows
        left join (from promotions where unit = $unit) using (lattes_id, reference_year, award_id)
        where coalesce(unit_rows.area_key, '') = $area
            and coalesce(reference_year + 1 between $first and $last, true)
        order by lattes_id, reference_year, award_id""",
        params=parameters | {"unit": options.unit},
    ).to_arrow_table()
    last_counted = "start_year" if options.unit == "decision" else "coalesce(end_year, start_year)"
    unlinked = connection.execute(
        f"""select 'grants unlinked: ' || link_method, count(*) from pq_awards
        where coalesce(area_key, '') = $area and lattes_id is null
            and coalesce({last_counted} >= $first and start_year <= $last, true)
        group by all order by all""",
        parameters,
    ).fetchall()
    if not len(rows):
        raise PqwhError(f"No grant of {area} in these years is linked to a CV. See `pqwh status`.")
    thin = []
    if options.first_year is None and not RULES[options.rule].is_replication:
        links = connection.execute(_LINKS_BY_YEAR.format(last_counted=last_counted), parameters)
        thin = thinly_linked(links.fetchall())
    cohort = _cohort(connection, rows, area, dict(unlinked), thin)
    cohort.area_key, cohort.overlaps = key, _overlaps(connection, cohort)
    return cohort


def thinly_linked(links: list[tuple[int, int, int]]) -> list[int]:
    """Of (year, linked, grants), the years that lack many CVs, if enough other years do not.

    CVs are mostly collected for today's holders. An old year then shows only those who stayed.
    """
    thin = {year: linked for year, linked, grants in links if linked < _WELL_LINKED * grants}
    return sorted(thin) if sum(thin.values()) <= 2 / 3 * sum(row[1] for row in links) else []


def _overlaps(connection: Connection, cohort: Cohort) -> dict[str, Floats | None]:
    assert cohort.years is not None
    ids, years = list(map(str, cohort.texts["lattes_id"])), cohort.years.astype(int).tolist()
    overlaps: dict[str, Floats] = {}
    for row in spells_across_windows(connection, ids, years):
        counts = overlaps.setdefault(row["criterion"], np.zeros((len(ids), 2)))
        counts[row["place"]] = row["at5"], row["at10"]
    return dict(overlaps)


def _run_user_query(connection: Connection, query: str) -> pa.Table:
    try:
        relation = connection.sql(query)
        if relation is None:
            raise PqwhError("--query must be a SELECT.")
        rows = relation.to_arrow_table()
        if len({name.lower() for name in rows.column_names}) < rows.num_columns:
            raise PqwhError("The query has two columns of one name.")
        # Rows come back in no fixed order, and the folds depend on it.
        by_name = sorted(
            rows.column_names, key=lambda name: (name.lower() != "lattes_id", name.lower())
        )
        return connection.from_arrow(rows.select(by_name)).order("all").to_arrow_table()
    except duckdb.Error as error:
        raise PqwhError(f"The query failed: {error}") from error


def _numbers(column: Any) -> Floats:
    values = np.array(column.cast(pa.float64(), safe=False), float)
    return np.where(np.isfinite(values), values, np.nan)


def _is_numeric(kind: pa.DataType) -> bool:
    tests = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_boolean)
    return any(test(kind) for test in tests)


def _labels(connection: Connection, rows: pa.Table) -> dict[str, Floats]:
    if "label" in rows.column_names:
        label = _numbers(rows["label"]) if _is_numeric(rows["label"].type) else None
        if label is None or not np.isin(label[~np.isnan(label)], (0, 1)).all():
            raise PqwhError("The query's `label` column must hold true and false, or 1 and 0.")
        return {"label": label}
    if "level" not in rows.column_names:
        raise PqwhError("The query needs a `label` column (true or false), or a `level` column.")
    known = {row["code"]: row for row in select(connection, "from levels")}
    levels = [None if level is None else str(level) for level in rows["level"].to_pylist()]
    if unknown := set(levels) - set(known) - {None}:
        raise PqwhError(f"Unknown levels: {', '.join(sorted(map(str, unknown)))}.")
    labels: dict[str, Floats] = {
        task: np.array([known[level][f"is_{task}"] if level else None for level in levels], float)
        for task in LEVEL_TASKS
    }
    if "is_promoted" in rows.column_names and rows["is_promoted"].null_count < len(rows):
        labels[PROMOTION] = _numbers(rows["is_promoted"])
    return labels


def _reference_years(rows: pa.Table) -> Floats | None:
    for name, lag in (("reference_year", 0), ("year", 0), ("start_year", 1)):
        if name in rows.column_names:
            if not _is_numeric(rows[name].type):
                raise PqwhError(f"The query's `{name}` column must hold numbers.")
            return _numbers(rows[name]) - lag
    return None


def _cohort(
    connection: Connection,
    rows: pa.Table,
    area: str | None,
    left_out: dict[str, int],
    thin_years: Sequence[int] = (),
) -> Cohort:
    rows = rows.rename_columns([name.lower() for name in rows.column_names])
    labels = _labels(connection, rows)
    names = rows.column_names
    faults: dict[str, Flags] = {}
    faults["senior or no level"] = np.asarray(np.isnan([*labels.values()]).all(axis=0))
    years = _reference_years(rows)
    is_undated = np.zeros(len(rows), bool) if years is None else np.isnan(years)
    if "start_source" in names:
        is_undated |= np.array(rows["start_source"]) == "unknown"
    faults["start year unknown"] = is_undated
    if years is not None:
        faults["year with too few CVs"] = np.isin(years, thin_years)
    if "is_cv_stale" in names:
        faults["CV last updated before the reference year"] = _numbers(rows["is_cv_stale"]) != 0
    if "lattes_id" in names:
        faults["no lattes_id"] = np.array(rows["lattes_id"].is_null())
    keep = np.ones(len(rows), bool)
    for reason, fault in faults.items():
        if (keep & fault).any():
            left_out[reason] = int((keep & fault).sum())
        keep &= ~fault
    rows = rows.filter(keep)
    features = {
        column.name: _numbers(rows[column.name])
        for column in rows.schema
        if _is_numeric(column.type) and column.name not in _NOT_FEATURES
    }
    if not len(rows) or not features:
        reasons = "; ".join(f"{count} {reason}" for reason, count in left_out.items())
        hint = " Lists with no start dates need --unit year." if area and is_undated.all() else ""
        raise PqwhError(
            f"No rows or no numeric features to audit. Left out: {reasons or 'none'}.{hint}"
        )
    people = np.array(rows["lattes_id"]) if "lattes_id" in names else np.arange(len(rows))
    return Cohort(
        area=area,
        features=features,
        labels={task: label[keep] for task, label in labels.items()},
        people=np.unique(people, return_inverse=True)[1],
        years=None if years is None else years[keep],
        levels=rows["level"].to_pylist() if "level" in names else None,
        left_out=left_out,
        texts={
            column.name: [
                None if each is None else str(each) for each in rows[column.name].to_pylist()
            ]
            for column in rows.schema
            if not _is_numeric(column.type)
        },
        traits=load_traits(connection, rows),
        criteria={row.pop("criterion"): row for row in select(connection, "from criteria")},
    )
