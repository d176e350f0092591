"""The paper's rule at the paper's size, against calling `predict` once per permutation.

The table is synthetic: 6,000 rows by 133 counts in 28 blocks, with a shadow of each. Each side
runs one fold of the first round on one core, since every fold costs the same and both sides
spread folds over cores alike.
"""

import time
from dataclasses import replace
from typing import Any

import numpy as np
from common import print_rows
from panels import SCENARIOS, simulate
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from pqwh.analysis.classifiers import ENSEMBLES, make_classifier
from pqwh.analysis.selection import paper_rule
from pqwh.analysis.selection.predictions import fit
from pqwh.analysis.selection.sample import Sample, grouped_folds

# The criteria in each block of the paper's Table 2. The last one has career age, without windows.
BLOCK_WIDTHS = [33, 6, 6, 6, 6, *[3] * 22, 10]
LIBRARY_FORESTS = {"rf": RandomForestClassifier(500), "et": ExtraTreesClassifier(500)}


def plain_importance(
    model: Any, X: np.ndarray, y: np.ndarray, blocks: list, donors: np.ndarray
) -> np.ndarray:
    base = roc_auc_score(y, model.predict_proba(X)[:, 1])
    importance = np.empty((len(blocks), len(donors)))
    for block, columns in enumerate(blocks):
        for number, rows in enumerate(donors):
            permuted = X.copy()
            permuted[:, columns] = X[np.ix_(rows, columns)]
            importance[block, number] = base - roc_auc_score(y, model.predict_proba(permuted)[:, 1])
    return importance


def timed(function: Any, *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def main() -> None:
    random = np.random.default_rng(0)
    scenario = replace(SCENARIOS["strong to weak"], researchers=750)
    X, y, groups, blocks = simulate(scenario, 0, BLOCK_WIDTHS)
    test = grouped_folds(Sample.of(X, y, groups), random)[0]
    X, blocks = paper_rule.with_shadows(X, blocks, random)
    held_out = X[test], y[test], blocks, paper_rule.row_permutations(test.sum(), random)
    warm = fit(make_classifier("rf"), X[:99], y[:99], 0)  # Loads the compiled code.
    paper_rule.permutation_importance(warm, *held_out)
    rows, plain_total, our_total = [], 0, 0
    for name in ENSEMBLES:
        ours = make_classifier(name)
        library, plain_fit = timed(fit, LIBRARY_FORESTS.get(name, ours), X[~test], y[~test], 0)
        expected, plain = timed(plain_importance, library, *held_out)
        found, kernel = timed(paper_rule.permutation_importance, library, *held_out)
        np.testing.assert_allclose(found, expected, atol=1e-4)
        model, our_fit = timed(fit, ours, X[~test], y[~test], 0)
        _, our_importance = timed(paper_rule.permutation_importance, model, *held_out)
        plain_total += plain_fit + plain
        our_total += our_fit + our_importance
        seconds = (f"{each:.2f} s" for each in (plain_fit, our_fit, plain, kernel))
        rows.append([name, *seconds, f"{plain / kernel:.0f}x"])
    header = [
        "Model",
        "Library fit",
        "pqwh fit",
        "Plain importance",
        "Kernel, same trees",
        "Importance speed-up",
    ]
    print_rows(header, rows)
    print(
        f"\n{X.shape}: plain {plain_total:.1f} s, "
        f"pqwh {our_total:.1f} s, {plain_total / our_total:.1f}x"
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
