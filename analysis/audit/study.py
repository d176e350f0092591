"""Running the audit, from the warehouse to its result tables."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from pqwh.analysis.audit.cohort import Cohort, load_cohort
from pqwh.analysis.audit.design import Design, make_design
from pqwh.analysis.audit.options import TASKS, Options
from pqwh.analysis.audit.tables import design_tables, task_rows
from pqwh.analysis.audit.task import MIN_PER_CLASS, TaskStudy
from pqwh.analysis.results import Results, library_versions
from pqwh.analysis.selection.plans import run, together
from pqwh.analysis.selection.sample import Sample
from pqwh.warehouse.database import connect
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.marts import require_current_marts, select


def audit(
    database: Path, options: Options, n_jobs: int = -1, on_job: Callable[[], None] = lambda: None
) -> Results:
    with connect(database, read_only=True) as connection:
        require_current_marts(connection)
        cohort = load_cohort(connection, options)
        inputs = select(connection, "select file_id, source from source_files order by all")
        criteria = select(connection, "select criterion, label, axis from criteria")
    design = make_design(cohort, options.seed)
    studies, tasks = _prepare_tasks(cohort, design, options)
    if not studies:
        raise PqwhError(" ".join(f"{name}: {task['skipped']}" for name, task in tasks.items()))
    results = run(together({name: study.plan() for name, study in studies.items()}), n_jobs, on_job)
    tables = design_tables(design)
    for task, result in results.items():
        tasks[task]["first_later_year"] = result.first_later_year
        for table, row in task_rows(result, design, options):
            tables.setdefault(table, []).append({"task": task} | row)
    record = {
        "study": "audit",
        "created_at": datetime.now().isoformat(timespec="seconds"),
        "versions": library_versions(),
        "seed": options.seed,
        "options": asdict(options),
        "area": cohort.area,
        "rows": len(cohort.people),
        "people": int(cohort.people.max() + 1),
        "left_out": cohort.left_out,
        "tasks": tasks,
        "constant": design.constant,
        "not_measured": design.not_measured,
        "incomplete_features": {n: share for n, share in design.coverage.items() if 0 < share < 1},
        "criteria": {row.pop("criterion"): row for row in criteria},
        "inputs": inputs,
    }
    return Results(record, tables)


def _prepare_tasks(
    cohort: Cohort, design: Design, options: Options
) -> tuple[dict[str, TaskStudy], dict[str, dict[str, Any]]]:
    studies, summaries = {}, {}
    for task, label in cohort.labels.items():
        if task in TASKS and task not in options.tasks:
            continue
        rows = ~np.isnan(label)
        sample = Sample.of(design.X[rows], label[rows], cohort.people[rows])
        negatives, positives = sample.groups_per_class()
        summary: dict[str, Any] = {"rows": int(rows.sum()), "positives": int(sample.y.sum())}
        if min(negatives, positives) < MIN_PER_CLASS:
            summary["skipped"] = (
                f"too few researchers in a class ({positives} positive, {negatives} negative; "
                f"each needs {MIN_PER_CLASS})."
            )
        else:
            years = None if cohort.years is None else cohort.years[rows]
            studies[task] = TaskStudy(task, sample, years, design, options)
        summaries[task] = summary
    return studies, summaries
