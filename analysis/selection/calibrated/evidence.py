"""Every test and bound on each criterion, for the data and for its resamples."""

from functools import cached_property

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


class Evidence:
    """Arrays are [resample, criterion], with the data in row 0. Each is worked out on first use."""

    def __init__(
        self, search: Search, contests: list[Contest], held_out: HeldOut, weights: Floats
    ) -> None:
        self._search, self._contests = search, contests
        self._held_out, self._weights = held_out, weights
        terms = search.terms
        # A product counts only for drivers, whose rivals have been heard.
        self._single = np.flatnonzero(terms.kind != PAIR)
        self._together = search.trial(search.fit(search.chosen), self._single)
        self._views = [
            np.flatnonzero((terms.kind == TREND) & (terms.owners[:, 0] == criterion))
            for criterion in range(terms.criteria)
        ]

    @cached_property
    def _alone(self) -> Trial:
        return self._search.trial(self._search.fit([]), self._single)

    def _model_p(self, known: list[list[int]]) -> Floats:
        return np.asarray(ndtr(-model_z(self._search, known, self._held_out, self._weights)))

    @cached_property
    def adds_p(self) -> Floats:
        """That it adds nothing to the drivers."""
        search = self._search
        # The model is asked only for what a trend cannot show, since no rival is heard against it.
        shaped = (own[np.isin(own, search.terms.shaped)].tolist() for own in self._views)
        p: Floats = np.minimum(
            _smallest_p(search, self._together, self._weights),
            self._model_p([sorted({*search.chosen, *own}) for own in shaped]) / MODEL_SHARE,
        )
        for each in self._contests:
            p[:, each.criterion] = each.p
        return p.clip(max=1)

    @cached_property
    def alone_p(self) -> Floats:
        """That it does not go with the label."""
        by_terms = _smallest_p(self._search, self._alone, self._weights)
        p: Floats = np.minimum(
            by_terms * (1 - MODEL_SHARE) / (1 - _MODEL_SHARE_ALONE),
            self._model_p([[]] * len(self._views)) / _MODEL_SHARE_ALONE,
        )
        return p.clip(max=1)

    @cached_property
    def sign(self) -> Ints:
        """Of its best trend alone, by criterion."""
        z = self._alone.tests.z
        best = [own[np.abs(z[own]).argmax()] for own in self._views]
        has_trend = self._alone.p[best] <= self._search.question.alpha
        return np.asarray(np.sign(z[best]) * has_trend, int)

    @cached_property
    def statistics(self) -> dict[str, Floats]:
        search, held_out, weights = self._search, self._held_out, self._weights
        terms, sample = search.terms, search.question.sample
        parts = [terms.values(own) for own in self._views]
        auc, low, high = resampling.auc_alone(parts, sample, weights)
        loss = resampling.resampled_auc(held_out.lost_wins, held_out.pairs, sample, weights)
        gain = np.column_stack([_most_gain(self._together, own, weights) for own in self._views])
        for criterion in search.members():
            trial = search.own_trial(criterion)
            trends = np.flatnonzero(terms.kind[trial.terms] == TREND)
            gain[:, criterion] = _most_gain(trial, trends, weights)
        return {
            "auc_alone": auc,
            "auc_alone_low": low,
            "auc_alone_high": high,
            "auc_loss": loss,
            "auc_loss_low": loss - resampling.margin(loss),
            "auc_loss_high": loss + resampling.margin(loss),
            "auc_gain_high": gain,
        }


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
