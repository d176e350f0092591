import numpy as np
import pytest
from lightgbm import LGBMClassifier
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import parametrize_with_checks
from xgboost import XGBClassifier

from pqwh.analysis import Forest
from pqwh.analysis.audit.classifiers import make_classifier
from pqwh.analysis.stats.auc import auc, opponents, wins
from pqwh.analysis.trees import kernel, predictions
from pqwh.analysis.trees.flat_trees import flatten
from pqwh.analysis.trees.predictions import fit, with_blocks_permuted

BLOCKS = [np.array(each) for each in ([0, 5], [1], [2, 3, 4], [6, 7])]
LIBRARIES = {
    "rf": RandomForestClassifier(30),
    "et": ExtraTreesClassifier(30),
    "xgb": make_classifier("xgb"),
    "lgbm": make_classifier("lgbm"),
    "XGBClassifier": XGBClassifier(n_estimators=30),
    "LGBMClassifier": LGBMClassifier(n_estimators=30, verbose=-1),
}
pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")


def data(rows, seed=0):
    random = np.random.default_rng(seed)
    X = np.hstack([random.poisson(2, (rows, 4)) - 1, random.normal(size=(rows, 4))]).astype("f4")
    return X, X[:, 0] + X[:, 4] * X[:, 1] + random.normal(size=rows) > 1


def assert_equals_the_library(model, X, blocks=BLOCKS, permutations=9):
    donors = np.random.default_rng(1).integers(len(X), size=(permutations, len(X)))
    base, permuted = with_blocks_permuted(model, X, blocks, donors)
    np.testing.assert_allclose(base, model.predict_proba(X)[:, 1], atol=2e-6)
    for columns, by_donors in zip(blocks, permuted, strict=True):
        for rows, predicted in zip(donors, by_donors, strict=True):
            changed = X.copy()
            changed[:, columns] = X[rows][:, columns]
            np.testing.assert_allclose(predicted, model.predict_proba(changed)[:, 1], atol=2e-6)


@pytest.mark.parametrize("missing_from", [400, 300, 0], ids=["none", "only in test", "everywhere"])
@pytest.mark.parametrize("name", LIBRARIES)
def test_the_kernel_equals_each_library(name, missing_from):
    X, y = data(400)
    X[missing_from:][np.random.default_rng(2).random(X[missing_from:].shape) < 0.2] = np.nan
    model = fit(LIBRARIES[name], X[:300], y[:300], seed=0)
    assert flatten(model) is not None
    assert_equals_the_library(model, X[300:])


@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(),
        XGBClassifier(n_estimators=5, missing=0),
        XGBClassifier(n_estimators=5, booster="dart", rate_drop=0.5),
        LGBMClassifier(n_estimators=5, zero_as_missing=True, verbose=-1),
        LGBMClassifier(min_child_samples=1000, verbose=-1),
        Forest(20),
        Forest(20, extra=True),
    ],
    ids=range(7),
)
def test_other_models_and_settings_are_predicted_right_too(estimator):
    X, y = data(300)
    assert_equals_the_library(fit(estimator, X[:200], y[:200], seed=0), X[200:])


@pytest.mark.parametrize("estimator", [RandomForestClassifier(5), LogisticRegression()], ids=str)
def test_columns_in_no_block_keep_their_values(estimator):
    X, y = data(300)
    assert_equals_the_library(fit(estimator, X[:200], y[:200], seed=0), X[200:], BLOCKS[2:0:-1])


def test_more_rows_than_one_pass_holds_borrow_from_any_pass():
    X, y = data(2 * kernel._ROWS_PER_PASS + 1)
    model = fit(ExtraTreesClassifier(3), X[:300], y[:300], seed=0)
    assert_equals_the_library(model, X, permutations=kernel.MAX_PERMUTATIONS)


def test_a_tree_that_is_one_long_branch_fits_the_kernels_stack():
    X, y = np.tile(np.arange(200.0)[:, None], 8), np.arange(200) % 2 == 0
    model = fit(RandomForestClassifier(2, bootstrap=False), X, y, seed=0)
    assert flatten(model).depth() == max(tree.get_depth() for tree in model.estimators_) > 100
    assert_equals_the_library(model, X)


@pytest.mark.parametrize(("name", "library"), [("xgb", XGBClassifier), ("lgbm", LGBMClassifier)])
def test_the_audits_boosters_equal_their_libraries_classifiers(name, library):
    (X, y), ours = data(300), make_classifier(name)
    theirs = library(n_estimators=ours.n_estimators, **ours.settings)
    found, expected = (fit(each, X[:200], y[:200], seed=7) for each in (ours, theirs))
    np.testing.assert_array_equal(found.predict_proba(X[200:]), expected.predict_proba(X[200:]))


def test_columns_that_need_float64_take_the_general_path():
    X, y = data(300)
    X = X + np.array([1e9, 0, 0, 0, 0, 0, 0, 0])
    model = fit(LGBMClassifier(n_estimators=10, verbose=-1), X[:200], y[:200], seed=0)
    assert_equals_the_library(model, X[200:])


def test_trees_that_mislead_the_kernel_take_the_general_path(monkeypatch):
    X, y = data(300)
    dart = fit(XGBClassifier(n_estimators=9, booster="dart", rate_drop=0.5), X, y, seed=0)
    unweighted = flatten(fit(XGBClassifier(n_estimators=9), X, y, seed=0))
    monkeypatch.setattr(predictions, "flatten", lambda _: unweighted)
    assert_equals_the_library(dart, X[200:])


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_usual_models_pass_the_check_and_keep_the_kernel(name, monkeypatch):
    X, y = data(200)
    model, predicted = fit(LIBRARIES[name], X, y, seed=0), []
    library = predictions.probability
    monkeypatch.setattr(predictions, "probability", lambda *a: predicted.append(a) or library(*a))
    with_blocks_permuted(model, X, BLOCKS, np.arange(200)[None, ::-1])
    assert len(predicted) == 1


def test_aucs_equal_scikit_learns_with_ties():
    random = np.random.default_rng(0)
    scores, y = random.integers(5, size=(6, 50)), random.random(50) < 0.3
    expected = [roc_auc_score(y, each) for each in scores]
    np.testing.assert_allclose(auc(scores, y), expected)
    strata = np.zeros(len(y), int)
    placements = wins(scores, y, strata) / opponents(y, strata)
    for rows in (y, ~y):
        np.testing.assert_allclose(placements[:, rows].mean(axis=1), expected)


@pytest.mark.parametrize("library", [RandomForestClassifier, ExtraTreesClassifier])
def test_the_forest_differs_from_scikit_learns_no_more_than_two_seeds_do(library):
    (X, y), (unseen, _) = data(600), data(500, seed=1)
    ours = fit(Forest(400, extra=library is ExtraTreesClassifier), X, y, seed=0)
    theirs, reseeded = (fit(library(400), X, y, seed) for seed in (0, 1))

    def distance(model):
        return np.abs(model.predict_proba(unseen) - theirs.predict_proba(unseen)).mean()

    assert distance(ours) < 1.2 * distance(reseeded)
    assert len(flatten(ours).feature) == pytest.approx(len(flatten(theirs).feature), rel=0.03)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=0.01)


@parametrize_with_checks([Forest(10), Forest(10, extra=True)])
def test_the_forest_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)
