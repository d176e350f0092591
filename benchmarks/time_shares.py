"""Where the default audit of Computer Science spends its time, on one core.

scikit-learn's forests are slow, so every tenth of them is timed and the result scaled up.
"""

import time
from collections import Counter
from pathlib import Path
from typing import Any

from common import best_time, data_folder, pqwh, print_rows, scratch_database
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from pqwh.analysis import Forest
from pqwh.analysis.audit import task
from pqwh.analysis.audit.options import UNITS, Options
from pqwh.analysis.audit.study import audit
from pqwh.analysis.execution.plans import run
from pqwh.analysis.selection.calibrated import held_out
from pqwh.analysis.selection.paper import rule as paper_rule
from pqwh.analysis.stats import scoring
from pqwh.analysis.trees import predictions
from pqwh.analysis.trees.boosters import LightGBM, XGBoost
from pqwh.cli.studies import draw

SAMPLED = 10
seconds: Counter = Counter()
forests: Counter = Counter()


def timed(name: str, function: Any, *arguments: Any) -> Any:
    start = time.perf_counter()
    result = function(*arguments)
    seconds[name] += time.perf_counter() - start
    return result


def fit(estimator: Any, *data: Any) -> Any:
    if not isinstance(estimator, Forest):
        kind = "boosters" if isinstance(estimator, XGBoost | LightGBM) else "linear"
        return timed(kind, predictions.fit, estimator, *data)
    forests[estimator.extra] += 1
    if forests[estimator.extra] % SAMPLED == SAMPLED // 2:
        library = ExtraTreesClassifier if estimator.extra else RandomForestClassifier
        timed("sampled", predictions.fit, library(estimator.n_estimators), *data)
    return timed("forests", predictions.fit, estimator, *data)


def shares(database: Path, unit: str) -> dict[str, float]:
    seconds.clear()
    results = timed("all", run, audit(database, Options(unit=unit)), 1)
    drawing = best_time(lambda: draw(results, database.parent, "en", 1), repeats=1)
    return {
        "The analysis": seconds["all"] - seconds["sampled"] - seconds["projections"],
        "Of which XGBoost's and LightGBM's fits": seconds["boosters"],
        "Of which the forests' fits": seconds["forests"],
        "The same forests by scikit-learn": SAMPLED * seconds["sampled"],
        "The report, with its projections": drawing + seconds["projections"],
    }


def main() -> None:
    cohort, survey = data_folder(__doc__) / "cs-2026", task.survey
    held_out.fit = paper_rule.fit = scoring.fit = fit
    task.survey = lambda *arguments: timed("projections", survey, *arguments)
    with scratch_database() as database:
        pqwh(database, "ingest", "cnpq", cohort / "bolsas-em-curso.html")
        pqwh(database, "ingest", "lattes", cohort / "cvs.zip")
        pqwh(database, "build")
        columns = [shares(database, unit) for unit in UNITS]
    rows = ([name, *(f"{each[name]:.0f} s" for each in columns)] for name in columns[0])
    print_rows(["Part", *(f"By {unit}" for unit in UNITS)], rows)


if __name__ == "__main__":
    main()
