"""The score test of a further term in a logistic regression, with errors clustered by group.

Rao's test with the sandwich variance of Rotnitzky and Jewell (1990), "Hypothesis testing of
regression parameters in semiparametric generalized linear models for cluster correlated data",
Biometrika 77. One fit serves any number of candidate terms, which a search needs by the thousand.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from pqwh.analysis.arrays import Floats
from pqwh.analysis.stats.sample import Sample

# Negligible beside the data for terms of unit variance, but keeps a perfect fit finite.
_RIDGE = 0.02
_MAX_STEPS = 30
# With less than this share of its variance left, a term is already in the model.
_NEW_SHARE = 1e-3
_NORMAL_UP_TO = 2.0  # Standard errors. No verdict turns on a smaller score.
_NEWTON_STEPS = 3
_TERMS_IN_CACHE = 16
_LARGEST_EXPONENT = 690.0


@dataclass(frozen=True)
class TermTests:
    """The last axis of each array is the term."""

    novel: Floats  # By row: what the model cannot already express of the term.
    information: Floats
    shares: Floats  # By group: its share of the score.
    spread: Floats  # The score's standard error. Infinite for a term with nothing new in it.
    z: Floats

    def resampled_z(self, weights: Floats) -> Floats:
        """As [weighting, term], for each way of weighting the groups."""
        return np.asarray(weights.astype(np.float32) @ self.shares.astype(np.float32) / self.spread)


def _sum_of_squares(columns: Floats, weights: Floats) -> Floats:
    return np.asarray(np.einsum("i,ij,ij->j", weights, columns, columns))


class LogisticFit:
    """The label on an intercept for each stratum, and on `terms`."""

    def __init__(self, sample: Sample, terms: Floats, ridge: float = _RIDGE) -> None:
        self.sample = sample
        self.design = design = np.hstack([sample.stratum_indicators, terms])
        ridges = np.repeat([_RIDGE, ridge], [design.shape[1] - terms.shape[1], terms.shape[1]])
        coefficients = np.zeros(design.shape[1])
        for _ in range(_MAX_STEPS):
            self.log_odds = design @ coefficients
            probability = expit(self.log_odds)
            self.residual = sample.y - probability
            self.weight = probability * (1 - probability)
            self._hessian = (design.T * self.weight) @ design + np.diag(ridges)
            step = np.linalg.solve(self._hessian, self.residual @ design - ridges * coefficients)
            if np.abs(step).max() < 1e-3:
                break
            coefficients += step
        self.slopes = coefficients[design.shape[1] - terms.shape[1] :]

    def rough_z(self, terms: Floats, squares: Floats) -> Floats:
        """As if the rows were independent. Many times quicker than `test`, to choose its terms."""
        weighted = np.vstack([self.residual, self.design.T * self.weight]).astype(terms.dtype)
        score, overlap = np.split(weighted @ terms, [1])
        whole = self.weight.astype(terms.dtype) @ squares
        information = whole - (overlap * np.linalg.solve(self._hessian, overlap)).sum(axis=0)
        is_new = information > _NEW_SHARE * whole + 1e-12
        return np.asarray(score[0] / np.sqrt(np.where(is_new, information, np.inf)))

    def test(self, terms: Floats) -> TermTests:
        projector = np.linalg.solve(self._hessian, self.design.T * self.weight)
        # Thousands of terms fill many megabytes, which are dearer to allocate than to read.
        novel = self.design @ -(projector @ terms)
        novel += terms
        information = _sum_of_squares(novel, self.weight)
        shares = self.sample.group_sums(self.residual) @ novel
        score = shares.sum(axis=0)
        # Only the sandwich's products of different rows: its squares are erratic for rare traits.
        repeated = np.zeros(len(score))
        if len(shares) < len(novel):
            own = _sum_of_squares(novel, self.residual**2)
            repeated = (np.einsum("ij,ij->j", shares, shares) - own).clip(min=0)
        is_new = information > _NEW_SHARE * _sum_of_squares(terms, self.weight) + 1e-12
        spread = np.where(is_new, np.sqrt(information + repeated), np.inf)
        far = np.abs(score) > _NORMAL_UP_TO * spread
        plain = np.abs(score[far]) / np.sqrt(information[far])
        spread[far] *= plain / self._deviance_root(novel[:, far], score[far], information[far])
        return TermTests(novel, information, shares, spread, score / spread)

    def _deviance_root(self, novel: Floats, score: Floats, information: Floats) -> Floats:
        """The root of the deviance that each term removes, which is normal far into its tail.

        The score itself is not, for a rare trait or a rare class (Dey and others, 2017, American
        Journal of Human Genetics 101). Stopping short of the best slope only understates it.
        """
        signs = np.where(self.sample.y, -1.0, 1.0)
        against, pushes = signs * self.log_odds, np.multiply(novel.T, signs, order="C")
        best = np.zeros(len(score))
        for at in range(0, len(score), _TERMS_IN_CACHE):
            some = slice(at, at + _TERMS_IN_CACHE)
            best[some] = _most_gain(against, pushes[some], (score / information)[some])
        return np.asarray(np.sqrt(2 * best).clip(min=1e-3))


def _most_gain(against: Floats, pushes: Floats, slope: Floats) -> Floats:
    """For each term, the most log likelihood that Newton's steps from its `slope` gain.

    `against` is each row's log odds against its own class, and `pushes` is [term, row].
    """
    before, squares = np.logaddexp(0, against).sum(), pushes**2
    best = best_slope = np.zeros(len(slope))
    for _ in range(_NEWTON_STEPS):
        # NumPy's `exp` takes several values at once, which SciPy's `expit` does not.
        right = 1 / (1 + np.exp((against + pushes * slope[:, None]).clip(max=_LARGEST_EXPONENT)))
        wrong, gain = 1 - right, before + np.log(right).sum(axis=1)
        is_better = gain > best
        step = -np.vecdot(wrong, pushes) / (np.vecdot(wrong * right, squares) + 1e-9)
        best, best_slope = np.maximum(gain, best), np.where(is_better, slope, best_slope)
        slope = np.where(is_better, slope + step, (slope + best_slope) / 2)
    return best
