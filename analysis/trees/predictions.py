"""Fitting any binary classifier, and its predictions with blocks permuted."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.base import clone

from pqwh.analysis.arrays import Flags, Floats, Ints
from pqwh.analysis.trees.adapter import Adapter, Restoring
from pqwh.analysis.trees.flat_trees import FlatTrees, flatten
from pqwh.analysis.trees.kernel import FIXED, permuted_probabilities

_ROWS_CHECKED = 256
_TOLERANCE = 1e-5  # XGBoost adds its leaves in float32.


def fit(estimator: Any, X: Floats, y: Flags, seed: int, columns: Ints | None = None) -> Any:
    """Fit a copy, on one thread, with every random state in it set to `seed`.

    `columns` says which column of the whole sample each of X's is, or is a shadow of.
    """
    is_adapted = isinstance(estimator, Adapter)
    model = clone(estimator.estimator if is_adapted else estimator)
    settings = model.get_params()
    for name, value in settings.items():
        owner, _, setting = name.rpartition("__")
        if setting == "random_state":
            model.set_params(**{name: seed})
        elif setting == "n_jobs" and _threads(settings.get(owner, model), value):
            model.set_params(**{name: 1})
    return estimator.fit(model, X, y, columns) if is_adapted else model.fit(X, y.astype(int))


def has_importances(estimator: Any) -> bool:
    """Whether what `fit` returns has `feature_importances_`, one for each column of X."""
    if isinstance(estimator, Adapter):
        return not estimator.restores_columns() and has_importances(estimator.estimator)
    return hasattr(type(estimator), "feature_importances_")


def _threads(model: Any, n_jobs: int | None) -> bool:
    """None means one thread in scikit-learn, and all of them in the boosting libraries."""
    return n_jobs is not None or type(model).__module__.startswith(("xgboost", "lightgbm"))


def probability(model: Any, X: Floats) -> Floats:
    """The positive class's probability, or a stand-in with the same order."""
    if isinstance(model, Restoring):
        return probability(model.model, model.inputs(X))
    if type(model).__module__.startswith("lightgbm") and model.objective_ == "binary":
        return np.asarray(model.booster_.predict(X, num_threads=1))  # Its wrapper warns on arrays.
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X)[:, 1])
    return np.asarray(expit(model.decision_function(X)))


def with_blocks_permuted(
    model: Any, X: Floats, blocks: Sequence[Ints], donors: Ints
) -> tuple[Floats, Floats]:
    """Predictions as they are, and as [block, permutation, row]."""
    if trees := flatten(model):
        block_of_column = np.full(X.shape[1], FIXED)
        for block, columns in enumerate(blocks):
            block_of_column[columns] = block
        base, permuted = permuted_probabilities(trees, X, block_of_column, donors)
        if _agrees(model, X, base):
            return base, permuted
    copies = np.tile(X, (len(donors), 1))
    permuted = np.empty((len(blocks), *donors.shape))
    for block, columns in enumerate(blocks):
        own = copies[:, columns]
        copies[:, columns] = X[:, columns][donors.ravel()]
        permuted[block] = probability(model, copies).reshape(donors.shape)
        copies[:, columns] = own
    return probability(model, X), permuted


def _agrees(model: Any, X: Floats, by_kernel: Floats) -> bool:
    """A library may predict in ways that its trees do not show, such as DART's weights."""
    if isinstance(getattr(model, "trees_", None), FlatTrees):
        return True  # A `Forest` predicts with the kernel itself.
    rows = slice(None, None, 1 + len(X) // _ROWS_CHECKED)
    return np.allclose(by_kernel[rows], probability(model, X[rows]), rtol=0, atol=_TOLERANCE)


def side_by_side(parts: Sequence[Floats]) -> tuple[Floats, list[Ints]]:
    """Join blocks of columns into one matrix, and say where each one went."""
    ends = np.cumsum([part.shape[1] for part in parts])
    return np.hstack(parts), np.split(np.arange(ends[-1]), ends[:-1])
