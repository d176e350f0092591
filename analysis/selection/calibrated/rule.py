"""From the search's drivers and the evidence to a verdict on each criterion and block.

Both questions, whether a criterion adds to the drivers and whether it goes with the label at
all, are corrected by Benjamini and Hochberg (1995), Journal of the Royal Statistical Society B 57.
"""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import false_discovery_control

from pqwh.analysis.arrays import Flags, Floats
from pqwh.analysis.execution.plans import Plan, draw_seed
from pqwh.analysis.selection.calibrated import drivers, rivals
from pqwh.analysis.selection.calibrated.evidence import Evidence
from pqwh.analysis.selection.calibrated.held_out import HeldOut, hold_out
from pqwh.analysis.selection.calibrated.search import Search
from pqwh.analysis.selection.question import Question
from pqwh.analysis.selection.verdicts import (
    CONFIRMED,
    REDUNDANT,
    REJECTED,
    SMALLEST_AUC_ALONE,
    SMALLEST_AUC_GAIN,
    SMALLEST_AUC_LOSS,
    UNDECIDED,
    Driver,
    Finding,
    Selection,
)
from pqwh.analysis.stats.resampling import resampling_weights
from pqwh.analysis.stats.sample import grouped_folds

Verdicts = NDArray[np.str_]


def select(question: Question, estimator: Any, seed: int) -> Plan[Selection]:
    random = np.random.default_rng(seed)
    tests = grouped_folds(question.sample, random)
    folds = yield [
        partial(hold_out, estimator, question.sample, question.criteria, test, draw_seed(random))
        for test in tests
    ]
    [selection] = yield [partial(_decide, question, HeldOut.join(folds, tests), draw_seed(random))]
    return selection  # type: ignore[no-any-return]


def _decide(question: Question, held_out: HeldOut, seed: int) -> Selection:
    decision = _Decision(question, held_out, np.random.default_rng(seed))
    return decision.selection() if question.wants_grounds else decision.confirmations()


def _if_stable(verdicts: Verdicts) -> str:
    return str(verdicts[0]) if (verdicts[1:] == verdicts[0]).mean() > 0.5 else UNDECIDED


class _Decision:
    """Row 0 of each array here is the data, and the other rows are its resamples."""

    def __init__(self, question: Question, held_out: HeldOut, random: np.random.Generator) -> None:
        self.question, self.search = question, Search(question)
        self.block_of = {criterion: block for block in question.blocks for criterion in block}
        self.search.run(random)
        weights = resampling_weights(question.sample, random)
        contests = rivals.contests(self.search, weights)
        self.evidence = Evidence(self.search, contests, held_out, weights)
        self.contests = {each.criterion: each for each in contests}
        self.adds_q = self._adds_q()
        self.adds = self.adds_q <= question.alpha
        self.drivers = self._name_drivers()

    @cached_property
    def alone_q(self) -> Floats:
        return np.asarray(false_discovery_control(self.evidence.alone_p, axis=1))

    def _adds_q(self) -> Floats:
        """Benjamini-Hochberg with the ranks counted in blocks, as in the search."""
        p, blocks = self.evidence.adds_p, self.question.blocks
        is_member = np.isin(np.arange(p.shape[1]), list(self.contests))
        found = sum(is_member[block].any() for block in blocks)
        ranks = np.where(is_member, max(found, 1), found + 1)
        return np.asarray((p * p.shape[1] / ranks).clip(max=1))

    def _name_drivers(self) -> list[Driver]:
        stability = self.adds.mean(axis=0)
        passed = np.flatnonzero(self.adds[0] & (stability > 0.5)).tolist()
        named = []
        for criterion in sorted(passed, key=self.evidence.adds_p[0].__getitem__):
            found = self.contests.get(criterion)
            if found and found.can_be_named(self.block_of[criterion]):
                numbers = float(self.adds_q[0, criterion]), float(stability[criterion])
                named.append(drivers.from_contest(self.search, found, *numbers))
        taken = {each for driver in named for each in driver.alternatives}
        by_model = [each for each in passed if each not in self.contests]
        alike = drivers.alike_among(self.search, [*by_model, *self.contests])
        for criterion in sorted(by_model, key=self.evidence.adds_p[0].__getitem__):
            if criterion not in taken and not set(alike[criterion]) & self.contests.keys():
                numbers = float(self.adds_q[0, criterion]), float(stability[criterion])
                named.append(drivers.from_model(self.search, criterion, alike[criterion], *numbers))
                taken.update(alike[criterion])
        return named

    def _verdicts(self, members: list[int], is_block: bool) -> Verdicts:
        """On one criterion or one block, in each resample."""
        numbers = {name: each[:, members] for name, each in self.evidence.statistics.items()}
        goes_with = self.alone_q[:, members] <= self.question.alpha
        is_small = (numbers["auc_alone_high"] < SMALLEST_AUC_ALONE) & (
            numbers["auc_loss_high"] < SMALLEST_AUC_LOSS
        )
        is_settled = np.where(goes_with, numbers["auc_gain_high"] < SMALLEST_AUC_GAIN, is_small)
        is_settled &= ~self.adds[:, members]
        for driver in self.drivers:
            if {driver.criterion, *driver.alternatives}.intersection(members):
                is_settled[:] = False
        settled = np.where(goes_with.any(axis=1), REDUNDANT, REJECTED)
        otherwise = np.where(is_settled.all(axis=1), settled, UNDECIDED)
        return np.where(self._is_confirmed(members, is_block), CONFIRMED, otherwise)

    def _is_confirmed(self, members: list[int], is_block: bool) -> Flags:
        own = [each.criterion for each in self.drivers if self._confirms(each, members, is_block)]
        return np.asarray(self.adds[:, own].any(axis=1))

    def _confirms(self, driver: Driver, members: list[int], is_block: bool) -> bool:
        """A criterion must have no rival at all. A block need only be likely to hold the driver."""
        found = self.contests.get(driver.criterion)
        if found is None:
            return {driver.criterion, *driver.alternatives} <= set(members)
        return found.confirms(members) and (is_block or not found.rivals)

    def _judge(self, members: list[int], is_block: bool) -> tuple[str, dict[str, float]]:
        verdicts = self._verdicts(members, is_block)
        verdict = _if_stable(verdicts)
        statistics = {
            "q_value": float(self.adds_q[0, members].min()),
            "association_q_value": float(self.alone_q[0, members].min()),
            "stability": float((verdicts[1:] == verdict).mean()),
        }
        highest = {name: float(v[0, members].max()) for name, v in self.evidence.statistics.items()}
        return verdict, statistics | highest

    def _alternatives(self, members: list[int]) -> list[int]:
        sets = ({driver.criterion, *driver.alternatives} for driver in self.drivers)
        return sorted(
            {each for one in sets if one.intersection(members) for each in one} - {*members}
        )

    def _finding(self, criterion: int, accounts: list[int]) -> Finding:
        verdict, statistics = self._judge([criterion], is_block=False)
        goes_with = statistics["association_q_value"] <= self.question.alpha
        related = self._alternatives([criterion])
        is_named = any(driver.criterion == criterion for driver in self.drivers)
        if related and not (is_named and verdict == CONFIRMED):
            reason = "alternative"
        elif verdict != UNDECIDED:
            reason = {CONFIRMED: "drives", REDUNDANT: "explained", REJECTED: "small"}[verdict]
        elif self._verdicts([criterion], is_block=False)[0] != UNDECIDED:
            reason = "may_add" if goes_with else "unstable"
        else:
            reason = "may_add" if goes_with else "unclear"
        related = accounts if reason in ("explained", "may_add") else related
        sign = int(self.evidence.sign[criterion]) * goes_with
        return Finding(
            verdict, reason, [each for each in related if each != criterion], sign, statistics
        )

    def confirmations(self) -> Selection:
        """The same drivers and confirmed blocks as in `selection`, and nothing of the rest."""
        verdicts = [
            _if_stable(np.where(self._is_confirmed(block, is_block=True), CONFIRMED, UNDECIDED))
            for block in self.question.blocks
        ]
        support = np.array(verdicts) == CONFIRMED
        return Selection(verdicts, {}, support, [[] for _ in verdicts], self.drivers)

    def selection(self) -> Selection:
        blocks = self.question.blocks
        verdicts, statistics = zip(
            *(self._judge(each, is_block=True) for each in blocks), strict=True
        )
        place = {criterion: at for at, block in enumerate(blocks) for criterion in block}
        is_supported = self.alone_q[0] <= self.question.alpha
        for driver in self.drivers:
            is_supported[[driver.criterion, *driver.alternatives]] = True
        named = {driver.criterion for driver in self.drivers}
        unnamed = [each for each in self.contests.values() if each.criterion not in named]
        return Selection(
            verdicts=list(verdicts),
            statistics={name: np.array([s[name] for s in statistics]) for name in statistics[0]},
            support=np.array([is_supported[block].any() for block in blocks]),
            alternatives=[sorted({place[c] for c in self._alternatives(b)}) for b in blocks],
            drivers=self.drivers,
            unnamed=[self.search.terms.values([each.term]) for each in unnamed],
            findings=[
                self._finding(criterion, accounts)
                for criterion, accounts in enumerate(drivers.accounts(self.search, self.drivers))
            ],
        )
