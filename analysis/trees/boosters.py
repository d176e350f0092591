"""XGBoost and LightGBM for two classes, through their own `Booster`.

Their scikit-learn classifiers fit the same trees, but then write each model out and read it back,
which on a small table adds a tenth to the fit.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from pqwh.analysis.arrays import Floats, Ints


class _Boosted(ClassifierMixin, BaseEstimator):
    """Labels are 0 and 1. `settings` are the library's own. It fits on one thread."""

    def __init__(self, settings: dict[str, Any], n_estimators: int, random_state: int = 0) -> None:
        self.settings = settings
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _settings(self, objective: str) -> dict[str, Any]:
        return self.settings | {"objective": objective, "seed": self.random_state, "nthread": 1}

    def _positive(self, X: Floats) -> Floats:
        raise NotImplementedError

    def predict_proba(self, X: Floats) -> Floats:
        positive = self._positive(X)
        return np.column_stack([1 - positive, positive])


class XGBoost(_Boosted):
    def fit(self, X: Floats, y: Ints) -> Self:
        from xgboost import Booster, QuantileDMatrix

        rows = QuantileDMatrix(X, y, nthread=1)
        self.booster_ = Booster(self._settings("binary:logistic"), [rows])
        for done in range(self.n_estimators):
            self.booster_.update(rows, done)
        return self

    def _positive(self, X: Floats) -> Floats:
        return np.asarray(self.booster_.inplace_predict(X))


class LightGBM(_Boosted):
    def fit(self, X: Floats, y: Ints) -> Self:
        from lightgbm import Booster, Dataset

        settings = self._settings("binary")
        self.booster_ = Booster(settings, Dataset(X, y, params=settings))
        for _ in range(self.n_estimators):
            self.booster_.update()
        return self

    def _positive(self, X: Floats) -> Floats:
        return np.asarray(self.booster_.predict(X, num_threads=1))
