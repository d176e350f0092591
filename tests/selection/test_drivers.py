"""The default rule on synthetic cohorts in which nearly every count grows with age."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binomtest

from pqwh.analysis import BlockBoruta, Forest
from pqwh.analysis.execution.plans import run
from pqwh.analysis.selection.calibrated import CALIBRATED
from pqwh.analysis.selection.question import Question
from pqwh.analysis.stats.ranks import normal_scores
from pqwh.analysis.stats.sample import Sample

AGE, FOLLOWERS = 0, range(1, 9)


def cohort(seed, rows=500):
    """Age, eight counts that follow it, and five that do not. Also their normal scores."""
    random = np.random.default_rng(seed)
    age = random.normal(size=(rows, 1))
    rates = random.normal(size=(rows, 13)) * 0.6 + age * np.repeat([0.6, 0], [8, 5])
    X = np.hstack([age, random.poisson(np.exp(2 + rates))])
    return X, normal_scores(X), lambda merit: random.random(rows) < expit(merit - 0.5)


def select(X, y, strata=None, blocks=None, given=None, wants_grounds=True):
    question = Question.of_blocks(
        Sample.of(X, y, None, strata), list(np.arange(X.shape[1])[:, None])
    )
    question = replace(question, blocks=blocks or question.blocks, wants_grounds=wants_grounds)
    question = question if given is None else replace(question, given=given)
    return run(CALIBRATED.select(question, {"forest": Forest(30)}, 0), 1)["forest"]


def confirmed(selection):
    return {at for at, verdict in enumerate(selection.verdicts) if verdict == "confirmed"}


@pytest.mark.parametrize("seed", range(8))
def test_a_question_without_grounds_gets_the_same_drivers_and_confirmations(seed):
    X, scores, draw = cohort(seed, rows=250)
    y = draw(scores[:, [AGE, 2, 10, 11]] @ [1.2, 0.6, 0.5, 0.4])
    whole, brief = (select(X, y, wants_grounds=each) for each in (True, False))
    assert confirmed(brief) == confirmed(whole) != set()
    assert [each.criterion for each in brief.drivers] == [each.criterion for each in whole.drivers]


def test_what_only_follows_age_is_kept_but_not_confirmed():
    false_alarms, redundant = 0, []
    for seed in range(30):
        X, scores, draw = cohort(seed)
        selection = select(X, draw(2 * scores[:, AGE]))
        assert AGE in confirmed(selection)
        assert selection.support[FOLLOWERS].all()
        false_alarms += len(confirmed(selection)) > 1
        redundant += [selection.verdicts[each] == "redundant" for each in FOLLOWERS]
        for each in FOLLOWERS:
            if selection.findings[each].reason == "explained":
                assert selection.findings[each].related[0] == AGE
    # One false block beside the true one is a false share of a half.
    assert binomtest(false_alarms, 30, 2 * 0.05, alternative="greater").pvalue > 0.2
    assert np.mean(redundant) > 0.6


def test_drivers_come_with_their_directions_at_the_stated_error_rate():
    truth, false_shares, found = {AGE: 1, 1: 1, 2: -1, 9: 1}, [], []
    for seed in range(30):
        X, scores, draw = cohort(seed)
        drivers = select(X, draw(scores[:, list(truth)] @ list(truth.values()))).drivers
        is_right = [truth.get(each.criterion) == each.sign for each in drivers]
        false_shares.append(1 - np.mean(is_right))
        found.append(sum(is_right))
    assert np.mean(false_shares) <= 0.05
    assert np.mean(found) > 3.8


@pytest.mark.parametrize(
    ("effect", "shapes"),
    [
        (lambda s: 2.5 * (s[:, 9] > 0.5), {9: "trend"}),
        (lambda s: 2 * np.abs(s[:, 9]) - 1.5, {9: "extremes"}),
        (lambda s: 1.5 - 2 * np.abs(s[:, 9]), {9: "middle"}),
        (lambda s: 1.5 * s[:, 9] * s[:, 10], {9: "joint", 10: "joint"}),
    ],
)
def test_a_driver_need_not_act_in_a_straight_line(effect, shapes):
    X, scores, draw = cohort(1)
    selection = select(X, draw(scores[:, AGE] + effect(scores)))
    assert {each.criterion: each.shape for each in selection.drivers} == {AGE: "trend"} | shapes
    assert confirmed(selection) == {AGE, *shapes}


def test_the_forest_finds_what_no_term_can():
    X = np.random.default_rng(0).normal(size=(1500, 6))
    selection = select(X, np.sin(5 * X[:, 2]) > 0)
    assert confirmed(selection) == {2}
    parity = select(X, X[:, :3].prod(axis=1) > 0)
    assert confirmed(parity) == {0, 1, 2}
    assert {each.shape for each in parity.drivers} == {"other"}


def test_one_number_under_two_names_is_confirmed_under_both():
    X, scores, draw = cohort(2)
    table = pd.DataFrame({"age": X[:, AGE], "papers": X[:, 1], "yearly": X[:, 1] / 5, "x": X[:, 9]})
    selector = BlockBoruta(Forest(30), random_state=0).fit(table, draw(scores[:, :2].sum(axis=1)))
    assert selector.verdicts_["papers"] == selector.verdicts_["yearly"] == "confirmed"
    assert selector.alternatives_ == {
        "age": [],
        "papers": ["yearly"],
        "yearly": ["papers"],
        "x": [],
    }


def test_near_copies_are_alternatives_and_never_both_redundant():
    named = 0
    for seed in range(10):
        X, scores, draw = cohort(seed)
        X[:, 10] = X[:, 9] + np.random.default_rng(seed).normal(0, 0.3, len(X))
        y = draw(scores[:, AGE] + scores[:, 9])
        selection = select(X, y)
        assert selection.support[[9, 10]].all()
        assert {selection.verdicts[9], selection.verdicts[10]} & {"confirmed", "undecided"}
        named += selection.alternatives[9] == [10]
        blocks = [[at] for at in range(9)] + [[9, 10], [11], [12], [13]]
        assert select(X, y, blocks=blocks).verdicts[9] == "confirmed"
    assert named >= 7


def test_a_count_that_resembles_two_drivers_at_once_does_not_take_their_place():
    for seed in range(5):
        X, scores, draw = cohort(seed, rows=800)
        merit = scores[:, AGE] + scores[:, 9]
        X[:, 10] = merit + np.random.default_rng([seed, 1]).normal(0, 0.7, len(X))
        found = confirmed(select(X, draw(merit)))
        assert {AGE, 9} <= found
        assert 10 not in found


def test_a_driver_that_nearly_separates_the_classes_is_named():
    X, scores, draw = cohort(3, rows=120)
    y = draw(scores[:, AGE])
    X[:, 9] = np.arange(120) % 5 + 4 * y
    assert select(X, y).drivers[0].criterion == 9


def test_what_drifts_with_the_year_is_no_driver_within_years():
    X, scores, draw = cohort(4)
    year = np.arange(len(X)) % 4
    X[:, 9] += 6 * year
    y = draw(scores[:, AGE] + year - 1.5)
    assert 9 in confirmed(select(X, y))
    within = select(X, y, year)
    assert confirmed(within) == {AGE}
    assert not within.support[9]


def test_what_is_given_takes_its_followers_with_it():
    X, scores, draw = cohort(5)
    y = draw(2 * scores[:, AGE] + scores[:, 9])
    assert len(confirmed(select(X[:, 1:], y))) > 2
    assert confirmed(select(X[:, 1:], y, given=scores[:, [AGE]])) == {8}


def test_no_verdict_stands_that_fails_in_half_the_resamples():
    for seed in range(5):
        X, scores, draw = cohort(seed, rows=250)
        selection = select(X, draw(scores[:, :4] @ [1, 0.5, 0.4, 0.3]))
        is_decided = np.array(selection.verdicts) != "undecided"
        assert is_decided.any()
        assert (selection.statistics["stability"][is_decided] > 0.5).all()
