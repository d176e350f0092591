"""Every test and bound on each criterion, for the data and for its resamples."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, ndtr

from pqwh.analysis.arrays import Floats, Ints
from pqwh.analysis.selection.calibrated.held_out import HeldOut, model_z
from pqwh.analysis.selection.calibrated.rivals import Contest
from pqwh.analysis.selection.calibrated.search import Search, Trial
from pqwh.analysis.selection.calibrated.terms import MODEL_SHARE, PAIR, TREND, p_values
from pqwh.analysis.stats import resampling
from pqwh.analysis.stats.auc import expected_auc

# Whether a criterion goes with the label at all is as much the model's question as the terms'.
_MODEL_SHARE_ALONE = 0.2
_ONE_SIDED_Z = 1.645


@dataclass(frozen=True)
class Evidence:
    """Arrays are [resample, criterion], with the data in row 0."""

    adds_p: Floats  # That it adds nothing to the drivers.
    alone_p: Floats  # That it does not go with the label.
    sign: Ints  # Of its best trend alone, by criterion.
    statistics: dict[str, Floats]


def weigh(search: Search, contests: list[Contest], held_out: HeldOut, weights: Floats) -> Evidence:
    terms, sample = search.terms, search.question.sample
    # A product counts only for drivers, whose rivals have been heard.
    single = np.flatnonzero(terms.kind != PAIR)
    together, alone = (search.trial(search.fit(each), single) for each in (search.chosen, []))
    views = [
        np.flatnonzero((terms.kind == TREND) & (terms.owners[:, 0] == criterion))
        for criterion in range(terms.criteria)
    ]
    # The model is asked only for what a trend cannot show, since no rival is heard against it.
    known = [sorted({*search.chosen, *own[np.isin(own, terms.shaped)].tolist()}) for own in views]
    adds_p = np.minimum(
        _smallest_p(search, together, weights),
        ndtr(-model_z(search, known, held_out, weights)) / MODEL_SHARE,
    )
    for each in contests:
        adds_p[:, each.criterion] = each.p
    alone_p = np.minimum(
        _smallest_p(search, alone, weights) * (1 - MODEL_SHARE) / (1 - _MODEL_SHARE_ALONE),
        ndtr(-model_z(search, [[]] * terms.criteria, held_out, weights)) / _MODEL_SHARE_ALONE,
    )
    best_trends = [own[np.abs(alone.tests.z[own]).argmax()] for own in views]
    has_trend = alone.p[best_trends] <= search.question.alpha
    auc, low, high = resampling.auc_alone([terms.values(own) for own in views], sample, weights)
    loss = resampling.resampled_auc(held_out.lost_wins, held_out.pairs, sample, weights)
    statistics = {
        "auc_alone": auc,
        "auc_alone_low": low,
        "auc_alone_high": high,
        "auc_loss": loss,
        "auc_loss_low": loss - resampling.margin(loss),
        "auc_loss_high": loss + resampling.margin(loss),
        "auc_gain_high": np.column_stack([_most_gain(together, own, weights) for own in views]),
    }
    for criterion in search.members():
        trial = search.own_trial(criterion)
        trends = np.flatnonzero(terms.kind[trial.terms] == TREND)
        statistics["auc_gain_high"][:, criterion] = _most_gain(trial, trends, weights)
    sign = (np.sign(alone.tests.z[best_trends]) * has_trend).astype(int)
    return Evidence(adds_p.clip(max=1), alone_p.clip(max=1), sign, statistics)


def _smallest_p(search: Search, trial: Trial, weights: Floats) -> Floats:
    p = p_values(trial.tests.resampled_z(weights), trial.costs)
    owners, criteria = search.terms.owners[trial.terms, 0], range(search.terms.criteria)
    return np.column_stack([p.T[owners == each].min(axis=0) for each in criteria]).astype(float)


def _most_gain(trial: Trial, views: Ints, weights: Floats) -> Floats:
    """The AUC that the best view would add to the model, were its slope at its upper 95% bound."""
    tests, fit = trial.tests, trial.fit
    term = views[np.abs(tests.z[views]).argmax()]
    if not np.isfinite(tests.spread[term]):
        return np.zeros(len(weights))
    bound = np.abs(weights @ tests.shares[:, term] / tests.spread[term]) + _ONE_SIDED_Z
    slope = np.copysign(bound[0], tests.z[term]) * tests.spread[term] / tests.information[term]
    log_odds = fit.log_odds + slope * tests.novel[:, term]
    with_it, without = (
        expected_auc(scores, expit(log_odds), fit.sample.strata)
        for scores in (log_odds, fit.log_odds)
    )
    return np.asarray((with_it - without) * (bound / bound[0]) ** 2)  # A small gain is quadratic.
