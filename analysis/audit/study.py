"""Running the audit, from the warehouse to its result tables."""

from pathlib import Path

import pandas as pd

from pqwh.analysis.audit.cohort import Cohort, load_cohort
from pqwh.analysis.audit.coverage import careers, coverage_by_year
from pqwh.analysis.audit.design import make_design
from pqwh.analysis.audit.options import PROMOTION, TASKS, Options
from pqwh.analysis.audit.promotion import history_tables
from pqwh.analysis.audit.setting import Setting
from pqwh.analysis.audit.tables import design_tables, task_tables
from pqwh.analysis.audit.task import TaskStudy
from pqwh.analysis.execution.plans import Plan, together
from pqwh.analysis.results import Results, run_record, stack
from pqwh.analysis.selection.rules import RULES
from pqwh.warehouse.database import connect
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.marts import require_current_marts
from pqwh.warehouse.queries.areas import area_key

_PAPERS_AREA = "Ciência da Computação"


def prepare(cohort: Cohort, options: Options) -> dict[str, list[Setting]]:
    """Each task's settings: the leading rule's, then those of the rules to compare it with."""
    is_asked_for = PROMOTION in options.tasks and set(options.tasks) != set(TASKS)
    if is_asked_for and PROMOTION not in cohort.labels:
        raise PqwhError(
            "--task promotion needs holders who were seen at level 2 before. "
            "Load an earlier list with `pqwh ingest cnpq`, then run `pqwh build`."
        )
    leading = RULES[options.rule]
    rules = [leading, *(each for each in RULES.values() if options.compare and each != leading)]
    designs = [make_design(cohort, options, rule) for rule in rules]
    prepared = {}
    for task in cohort.labels:
        if task in options.tasks or task not in TASKS:
            first, *others = (
                Setting(task, rule, cohort, design, options.seed)
                for rule, design in zip(rules, designs, strict=True)
            )
            prepared[task] = [first, *(each for each in others if each.is_large_enough)]
    return prepared


def audit(database: Path, options: Options) -> Plan[Results]:
    with connect(database, read_only=True) as connection:
        require_current_marts(connection)
        cohort = load_cohort(connection, options)
        record = run_record("audit", options, connection)
        described: dict[str, pd.DataFrame] = {}
        record["is_the_papers_area"] = False
        if (key := cohort.area_key) is not None:
            record["is_the_papers_area"] = key == area_key(connection, _PAPERS_AREA)
            described = history_tables(connection, key, options)
            described["coverage"] = coverage_by_year(connection, key)
    prepared = prepare(cohort, options)
    tasks = {task: settings[0].summary() for task, settings in prepared.items()}
    studied = {task: each for task, each in prepared.items() if each[0].is_large_enough}
    if not studied:
        raise PqwhError(" ".join(f"{name}: {task['skipped']}" for name, task in tasks.items()))
    results = yield from together(
        {t: TaskStudy(each, options).plan() for t, each in studied.items()}
    )
    settings = max(studied.values(), key=len)
    design = settings[0].design
    tables = design_tables(settings) | described | {"careers": careers(cohort)}
    tables |= stack("task", {t: task_tables(each, studied[t]) for t, each in results.items()})
    years = cohort.years
    record |= {
        "area": cohort.area,
        "rows": len(cohort.people),
        "total": len(cohort.people) + sum(cohort.left_out.values()),
        "people": int(cohort.people.max() + 1),
        "reference_years": None if years is None else [int(years.min()), int(years.max())],
        "is_within_years": settings[0].is_within_years,
        "left_out": cohort.left_out,
        "tasks": tasks,
        "given": [name.lower() for name in options.given],
        "ignored_columns": cohort.ignored_columns(options),
        "constant": design.constant,
        "not_measured": design.not_measured,
        "incomplete_features": {n: share for n, share in design.coverage.items() if 0 < share < 1},
        "criteria": {
            name: row
            for name, row in cohort.criteria.items()
            if cohort.is_official(name) or not settings[0].rule.is_replication
        },
    }
    return Results(record, tables)
