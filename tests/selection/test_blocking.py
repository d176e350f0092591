from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from pqwh.analysis import find_blocks
from pqwh.analysis.selection.blocking import family_correlations, partition_cliques


def partitions(items):
    if not items:
        yield []
        return
    for rest in partitions(items[1:]):
        yield [[items[0]], *rest]
        for at in range(len(rest)):
            yield [*rest[:at], [items[0], *rest[at]], *rest[at + 1 :]]


def worth(partition, similarity):
    pairs = [similarity[pair] for block in partition for pair in combinations(block, 2)]
    return sum(pairs) if all(pair >= 0.6 for pair in pairs) else -1


@pytest.mark.parametrize("seed", range(25))
def test_the_partition_is_as_good_as_brute_force(seed):
    upper = np.triu(np.random.default_rng(seed).uniform(0.3, 1, (7, 7)), 1)
    similarity = upper + upper.T + np.eye(7)
    found = partition_cliques(similarity, 0.6)
    assert sorted(item for block in found for item in block) == list(range(7))
    best = max(worth(each, similarity) for each in partitions(list(range(7))))
    assert worth(found, similarity) == pytest.approx(best)


def test_families_correlate_by_their_closest_columns():
    X = np.random.default_rng(0).poisson(2, (60, 4)).astype(float)
    X[:, 3] -= X[:, 0] * 2
    expected = np.abs(spearmanr(X).statistic)[:2, 2:].max()
    assert family_correlations(X, [np.array([0, 1]), np.array([2, 3])])[0, 1] == pytest.approx(
        expected
    )


def test_blocks_of_a_data_frame_and_of_an_array():
    a, b, c = np.random.default_rng(0).normal(size=(3, 200))
    frame = pd.DataFrame({"a1": a, "a2": b, "copy": -b, "alone": c, "flat": 0.0})
    frame.loc[3, "copy"] = np.nan
    expected = {"a+1": ["a1", "a2", "copy"], "alone": ["alone"], "flat": ["flat"]}
    assert find_blocks(frame, {"a": ["a1", "a2"]}) == expected
    assert find_blocks(frame.to_numpy()[:, :3]) == {"x0": [0], "x1+1": [1, 2]}
    with pytest.raises(ValueError, match="not in X"):
        find_blocks(frame, {"a": ["absent"]})
