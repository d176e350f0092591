"""The search for the criteria that each add to the others.

Forward and backward selection by score tests, with the step-up threshold of Benjamini and
Gavrilov (2009), "A simple forward selection procedure based on false discovery rate control",
Annals of Applied Statistics 3. Testing each criterion against all others instead would let
near-copies hide each other.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from pqwh.analysis.arrays import Floats, Ints
from pqwh.analysis.selection.calibrated.explanations import Explanations, explain
from pqwh.analysis.selection.calibrated.terms import PAIR, Terms, p_values
from pqwh.analysis.selection.question import Question
from pqwh.analysis.stats.ranks import normal_scores, standardised
from pqwh.analysis.stats.sample import Sample, places_in_groups
from pqwh.analysis.stats.score_test import LogisticFit, TermTests

# The search looks this many places past the threshold, since weak drivers can pass together.
_LOOK_AHEAD = 3
# A criterion that is in gets further terms on this much evidence. What the model missed of it
# would otherwise be credited to its neighbours.
_REFINING_P = 0.2
_PAIRS_PER_STEP = 5
_SHORTLIST = 8
_CLOCK_Z = 3.0
_DRAWS = (100, 500)  # In each round.
# A regression with fewer rows of the smaller class per term is mostly noise.
_ROWS_PER_TERM = 3


@dataclass(frozen=True)
class Trial:
    """Some terms' tests against one model."""

    terms: Ints
    fit: LogisticFit
    tests: TermTests
    costs: Floats
    p: Floats


def _idle_clock(sample: Sample) -> Floats:
    """Each row's place among its group's, unless that goes with the label.

    Any column that grows over a group's rows tells how far a driver's growing column has got,
    and would be confirmed for that alone.
    """
    place = normal_scores(places_in_groups(sample.groups)[:, None] * 1.0)
    clock = np.hstack([place, standardised(place**2)])
    z = LogisticFit(sample, clock[:, :0]).test(place).z[0]
    return clock if place.any() and abs(z) < _CLOCK_Z else clock[:, :0]


class Search:
    def __init__(self, question: Question) -> None:
        self.question, self.terms = question, Terms(question)
        self.chosen: list[int] = []
        self._own_trials: dict[int, tuple[object, Trial]] = {}  # The latest, with what it asked.
        self._fixed = np.hstack([question.given, _idle_clock(question.sample)])
        y = question.sample.y
        self._max_terms = max(1, min(y.sum(), (~y).sum()) // _ROWS_PER_TERM)

    def run(self, random: np.random.Generator) -> None:
        """A greedy search takes one criterion for two that it resembles, so draws redirect it."""
        self._grow()
        for draws in _DRAWS:
            self.explanations = self._explain(draws, random)
            self.chosen = self.explanations.best
            self._prune(_LOOK_AHEAD)
            self._grow()
        self._prune(0)

    def _explain(self, draws: int, random: np.random.Generator) -> Explanations:
        terms = self.terms
        for term in self.chosen:
            if terms.kind[term] == PAIR:  # Any other criterion could be a factor's real partner.
                terms.add_pairs(product(terms.factors[term].tolist(), terms.shaped.tolist()))
        trends = [
            each for each in terms.factors[self.chosen].ravel().tolist() if each in terms.shaped
        ]
        terms.add_pairs(combinations(trends, 2))
        return explain(terms, self.question.sample, self._fixed, self.chosen, draws, random)

    def members(self) -> list[int]:
        return sorted(set(self.terms.owners[self.chosen].ravel().tolist()))

    def threshold(self, further: int = 0) -> float:
        """Counting blocks found, not criteria, keeps the error rate for both."""
        members = set(self.members())
        found = sum(bool(members.intersection(block)) for block in self.question.blocks)
        return self.question.alpha * (found + further) / self.terms.criteria

    def fit(self, chosen: list[int], *more: Floats) -> LogisticFit:
        columns = [self._fixed, self.terms.values(chosen), *more]
        return LogisticFit(self.question.sample, np.column_stack(columns))

    def trial(self, fit: LogisticFit, among: Ints) -> Trial:
        tests = fit.test(self.terms.values(among))
        costs = self.terms.costs(among, fit, tests)
        return Trial(among, fit, tests, costs, p_values(tests.z, costs))

    def without(self, criterion: int) -> list[int]:
        return [term for term in self.chosen if criterion not in self.terms.owners[term]]

    def own_trial(self, criterion: int) -> Trial:
        """The criterion's terms, given the other criteria that are in."""
        others, own = self.without(criterion), np.flatnonzero(self.terms.touching([criterion]))
        question = others, own.tolist()
        if self._own_trials.get(criterion, (None,))[0] != question:
            self._own_trials[criterion] = question, self.trial(self.fit(others), own)
        return self._own_trials[criterion][1]

    def _grow(self) -> None:
        terms = self.terms
        while len(self.chosen) < self._max_terms:
            fit = self.fit(self.chosen)
            terms.add_promising_pairs(fit, _PAIRS_PER_STEP)
            trial = self.trial(fit, self._shortlist(fit))
            is_refinement = np.isin(terms.owners[trial.terms], self.members()).all(axis=1)
            may_enter = trial.p <= np.where(is_refinement, _REFINING_P, self.threshold(_LOOK_AHEAD))
            may_enter &= ~np.isin(trial.terms, self.chosen)
            if not may_enter.any():
                return
            best = trial.terms[np.where(may_enter, trial.p, np.inf).argmin()]
            self.chosen = [*self.chosen, int(best)]

    def _shortlist(self, fit: LogisticFit) -> Ints:
        """The best few pairs by the rough test, and all other terms of the best few criteria."""
        terms = self.terms
        z = terms.rough_z(fit)
        order = np.argsort(p_values(z, 1 / terms.priors()), kind="stable")
        pairs, others = order[terms.kind[order] == PAIR], order[terms.kind[order] != PAIR]
        criteria = list(dict.fromkeys(terms.owners[others, 0].tolist()))[:_SHORTLIST]
        own = np.flatnonzero(terms.touching(criteria) & (terms.kind != PAIR))
        return np.append(own, np.sort(pairs[:_SHORTLIST]))

    def _prune(self, further: int) -> None:
        while members := self.members():
            p = [self.own_trial(criterion).p.min() for criterion in members]
            if max(p) <= self.threshold(further):
                return
            self.chosen = self.without(members[int(np.argmax(p))])
