"""The audit paper's six classifiers, at its settings, and the scorecard."""

from typing import Any

ENSEMBLES = ("rf", "et", "xgb", "lgbm")
SCORECARD = "scorecard"
MODELS = (*ENSEMBLES, "svc", "logreg", SCORECARD)

# A strong ridge, since a criterion's totals overlap and a cohort has few rows for each.
_SCORECARD_C = 0.03
_FOREST = {"n_estimators": 500}
_ROUNDS = 300
_BOOSTING = {"learning_rate": 0.05, "subsample": 0.8, "colsample_bytree": 0.8}
# Without `subsample_freq`, LightGBM ignores `subsample`.
_LIGHTGBM = {"subsample_freq": 1, "deterministic": True, "force_row_wise": True, "verbose": -1}


def make_classifier(name: str) -> Any:
    if name in ("rf", "et"):
        from pqwh.analysis.trees.forest import Forest

        return Forest(extra=name == "et", **_FOREST)
    if name in ("xgb", "lgbm"):
        from pqwh.analysis.trees.boosters import LightGBM, XGBoost

        if name == "xgb":
            return XGBoost(_BOOSTING, _ROUNDS)
        return LightGBM(_BOOSTING | _LIGHTGBM, _ROUNDS)
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import LinearSVC

    if name == SCORECARD:
        return LogisticRegression(C=_SCORECARD_C, solver="newton-cholesky")
    linear = {"svc": LinearSVC, "logreg": LogisticRegression}[name]
    return make_pipeline(StandardScaler(), linear(C=1.0, max_iter=10_000))
