"""A random forest, or extra trees, for two classes: scikit-learn's defaults, grown faster.

Breiman (2001), "Random forests", Machine Learning 45. Geurts, Ernst and Wehenkel (2006),
"Extremely randomized trees", Machine Learning 63.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pqwh.analysis.arrays import Floats
from pqwh.analysis.trees.cuts import BINS, Binned
from pqwh.analysis.trees.flat_trees import FlatTrees
from pqwh.analysis.trees.growth import grow_trees
from pqwh.analysis.trees.kernel import probabilities


class Forest(ClassifierMixin, BaseEstimator):
    """Gini trees of unlimited depth, trying the square root of the columns at each node.

    With `extra=False`, each tree gets a bootstrap sample and takes the best cut, as in
    `RandomForestClassifier`, except that a column with over 256 distinct values is cut only
    at 256 quantiles. With `extra=True`, each gets every row and takes random cuts, as in
    `ExtraTreesClassifier`. Missing values are not accepted.
    """

    def __init__(
        self, n_estimators: int = 500, extra: bool = False, random_state: Any = None
    ) -> None:
        self.n_estimators = n_estimators
        self.extra = extra
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float32)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported.")
        columns = np.array(X.T, order="C")
        binned = _bin(columns[:0] if self.extra else columns)
        seeds = check_random_state(self.random_state).randint(2**31 - 1, size=self.n_estimators)
        gains = np.zeros(len(columns))
        batches = []
        while len(seeds):
            batches.append(grow_trees(columns, binned, labels, bool(self.extra), seeds, gains))
            seeds = seeds[len(batches[-1][0]) :]
        sizes, feature, threshold, left, value = map(np.concatenate, zip(*batches, strict=True))
        no_missing = np.zeros(len(left), bool)
        self.trees_ = FlatTrees.of(sizes, (feature, threshold, left, left + 1, no_missing, value))
        self.gains_ = gains
        return self

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        return np.asarray(self.gains_ / (self.gains_.sum() or 1))

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float32, reset=False)
        positive = probabilities(self.trees_, X)
        return np.column_stack([1 - positive, positive])[:, : len(self.classes_)]

    def predict(self, X: Any) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def faster_twin(estimator: Any, X: Floats) -> Any:
    """A `Forest` in place of a scikit-learn forest that would grow the same kind of trees."""
    from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier  # Slow to import.

    kind = type(estimator)
    if kind not in (RandomForestClassifier, ExtraTreesClassifier) or np.isnan(X).any():
        return estimator
    changed = {
        name for name, value in kind().get_params().items() if getattr(estimator, name) != value
    }
    if changed - {"n_estimators", "n_jobs", "random_state", "verbose"}:
        return estimator
    return Forest(estimator.n_estimators, extra=kind is ExtraTreesClassifier)


def _bin(columns: Floats) -> Binned:
    order = columns.argsort()
    ordered = np.take_along_axis(columns, order, axis=1)
    ends_bin = np.ones(columns.shape, bool)
    ends_bin[:, :-1] = ordered[:, :-1] < ordered[:, 1:]
    quantiles = np.arange(1, BINS + 1) * columns.shape[1] // BINS - 1
    for at in np.flatnonzero(ends_bin.sum(axis=1) > BINS):
        ends_bin[at] = False
        ends_bin[at, ordered[at].searchsorted(ordered[at, quantiles], "right") - 1] = True
    bins, used = np.empty(columns.shape, np.uint8), ends_bin.sum(axis=1)
    np.put_along_axis(bins, order, ends_bin.cumsum(axis=1) - ends_bin, axis=1)
    lowest, highest = np.zeros((2, len(columns), BINS), np.float32)
    is_used = np.arange(BINS) < used[:, None]
    lowest[is_used], highest[is_used] = ordered[np.roll(ends_bin, 1, axis=1)], ordered[ends_bin]
    return Binned(bins, used, lowest, highest)
