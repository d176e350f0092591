"""Block Boruta as the audit paper describes it.

It extends Kursa and Rudnicki (2010), "Feature selection with the Boruta package", Journal of
Statistical Software 36, to blocks of columns and to held-out permutation importance.
"""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
from scipy.stats import binom, false_discovery_control

from pqwh.analysis.arrays import Flags, Floats, Ints
from pqwh.analysis.execution.plans import Plan, draw_seed
from pqwh.analysis.selection.question import Question
from pqwh.analysis.selection.verdicts import CONFIRMED, REJECTED, UNDECIDED, Selection
from pqwh.analysis.stats.auc import auc
from pqwh.analysis.stats.sample import Sample, grouped_folds
from pqwh.analysis.trees.predictions import fit, side_by_side, with_blocks_permuted

# The paper gives neither number.
ROUNDS = 10
PERMUTATIONS = 10
# As in the original Boruta: the best of too few shadows is too easy to beat.
MIN_SHADOWS = 5


def select(question: Question, estimator: Any, seed: int) -> Plan[Selection]:
    """Each round draws new shadows and folds, tests the hits, and drops the rejected blocks."""
    sample, blocks = question.sample, question.block_columns()
    random = np.random.default_rng(seed)
    verdicts = np.full(len(blocks), UNDECIDED, object)
    hit_rate, q_value = np.zeros(len(blocks)), np.ones(len(blocks))
    for _ in range(ROUNDS):
        active = np.flatnonzero(verdicts != REJECTED)
        is_open = verdicts[active] == UNDECIDED
        if not is_open.any():
            break
        in_play, shadow_seed = [blocks[block] for block in active.tolist()], draw_seed(random)
        one_fold = partial(fold_hits, estimator, sample, in_play, is_open, shadow_seed)
        folds = yield [
            partial(one_fold, test, draw_seed(random)) for test in grouped_folds(sample, random)
        ]
        tested, hits = active[is_open], np.hstack(folds)
        hit_rate[tested] = hits.mean(axis=1)
        q_value[tested] = false_discovery_control(two_sided_p(hits))
        decided = tested[q_value[tested] <= question.alpha]
        verdicts[decided] = np.where(hit_rate[decided] > 0.5, CONFIRMED, REJECTED)
    statistics: dict[str, Floats] = {"hit_rate": hit_rate, "q_value": q_value}
    return Selection(
        list(map(str, verdicts)), statistics, verdicts == CONFIRMED, [[] for _ in blocks]
    )


def two_sided_p(hits: Flags) -> Floats:
    successes, trials = hits.sum(axis=1), hits.shape[1]
    return np.asarray(
        np.minimum(1, 2 * binom.cdf(np.minimum(successes, trials - successes), trials, 0.5))
    )


def fold_hits(
    estimator: Any,
    sample: Sample,
    blocks: Sequence[Ints],
    is_open: Flags,
    shadow_seed: int,
    test: Flags,
    seed: int,
) -> Flags:
    """For each open block and permutation: did it cost more held-out AUC than every shadow?"""
    X, positions = with_shadows(sample.X, blocks, np.random.default_rng(shadow_seed))
    origins = np.concatenate(
        [blocks[at % len(blocks)] for at in range(len(positions) - len(blocks))]
    )
    model = fit(estimator, X[~test], sample.y[~test], seed, np.concatenate([*blocks, origins]))
    donors = row_permutations(int(test.sum()), np.random.default_rng(seed))
    tested, shadows = list(compress(positions, is_open)), positions[len(blocks) :]
    importance = permutation_importance(model, X[test], sample.y[test], tested + shadows, donors)
    return np.asarray(importance[: len(tested)] > importance[len(tested) :].max(axis=0))


def with_shadows(
    X: Floats, blocks: Sequence[Ints], random: np.random.Generator
) -> tuple[Floats, list[Ints]]:
    """The blocks, then a copy of each whose rows are shuffled as one."""
    real = [X[:, columns] for columns in blocks]
    copied = [real[at % len(real)] for at in range(max(len(real), MIN_SHADOWS))]
    return side_by_side(real + [block[random.permutation(len(X))] for block in copied])


def row_permutations(rows: int, random: np.random.Generator) -> Ints:
    return np.array([random.permutation(rows) for _ in range(PERMUTATIONS)])


def permutation_importance(
    model: Any, X: Floats, y: Flags, blocks: Sequence[Ints], donors: Ints
) -> Floats:
    """The fall in AUC, as [block, permutation]."""
    base, permuted = with_blocks_permuted(model, X, blocks, donors)
    return np.asarray(auc(base, y) - auc(permuted, y))
