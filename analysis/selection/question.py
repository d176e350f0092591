"""What a rule is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pqwh.analysis.arrays import Flags, Floats, Ints
from pqwh.analysis.selection.verdicts import ALPHA
from pqwh.analysis.stats.ranks import normal_scores
from pqwh.analysis.stats.sample import Sample


@dataclass(frozen=True)
class Question:
    """Which of these criteria, and so which blocks of them, tell the sample's classes apart?"""

    sample: Sample
    criteria: list[Ints]  # The sample's columns of each.
    blocks: list[list[int]]  # The criteria of each.
    views: list[Floats]  # For each criterion, the ways of measuring it, as [row, view].
    given: Floats  # Terms that are held fixed, as [row, term].
    alpha: float = ALPHA
    more_share: float = 0.5  # The share of the error budget spent on "more is better".
    wants_grounds: bool = True  # If not, a rule need give only its drivers and confirmed blocks.

    @classmethod
    def of_blocks(cls, sample: Sample, blocks: Sequence[Ints], alpha: float = ALPHA) -> "Question":
        """For columns of unknown meaning. Each block is one criterion."""
        scores = normal_scores(sample.X)
        return cls(
            sample,
            criteria=list(blocks),
            blocks=[[at] for at in range(len(blocks))],
            views=[_with_common_trend(scores[:, columns]) for columns in blocks],
            given=np.empty((len(sample.y), 0)),
            alpha=alpha,
        )

    def block_columns(self) -> list[Ints]:
        return [np.concatenate([self.criteria[each] for each in block]) for block in self.blocks]

    def rows(self, which: Flags) -> "Question":
        views = [each[which] for each in self.views]
        return replace(self, sample=self.sample.rows(which), views=views, given=self.given[which])


def _with_common_trend(scores: Floats) -> Floats:
    """The first principal component, which is steadier than any one column, then the columns."""
    if scores.shape[1] == 1:
        return scores
    loadings = np.linalg.eigh(scores.T @ scores)[1][:, -1]
    return np.column_stack([scores @ (loadings * np.sign(loadings.sum() or 1)), scores])
