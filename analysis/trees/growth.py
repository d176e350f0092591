"""Growing classification trees for `Forest`."""

import numpy as np
from numba import njit

from pqwh.analysis.arrays import Floats, Ints
from pqwh.analysis.trees.compiled import NO_NANS, helper, index
from pqwh.analysis.trees.cuts import (
    BINS,
    HALF,
    LANES,
    LOW,
    NO_CUT,
    Binned,
    Cut,
    Node,
    best_cut,
    random_cut,
)

_BATCH_NODES = 2**16  # A call from Python costs a good part of a small tree.


@helper
def _uniform(state: Ints) -> float:
    """SplitMix64: a tree's own stream, and much cheaper to seed than NumPy's generators."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    z = state[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((z ^ (z >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@njit(cache=True, nogil=True, error_model="numpy", fastmath=NO_NANS)
def grow_trees(
    columns: Floats, binned: Binned, labels: Ints, extra: bool, seeds: Ints, gains: Floats
) -> tuple[Ints, Ints, Floats, Ints, Floats]:
    """Grow trees for the first seeds, as many as fill a batch. Each split's gain goes to `gains`.

    Returns their sizes, then their nodes end to end: feature, threshold, left child and value.
    The right child follows the left.
    """
    capacity = _BATCH_NODES + 2 * len(labels)
    feature, left_child = np.empty(capacity, np.int32), np.empty(capacity, np.int32)
    threshold, value = np.empty(capacity, np.float32), np.empty(capacity)
    sizes, trees, end = np.empty(len(seeds), np.int64), 0, 0
    while trees < len(seeds) and end < _BATCH_NODES:
        nodes = feature[end:], threshold[end:], left_child[end:], value[end:]
        sizes[trees] = _grow_tree(columns, binned, labels, extra, seeds[trees], gains, nodes)
        end += sizes[trees]
        trees += 1
    return sizes[:trees], feature[:end], threshold[:end], left_child[:end], value[:end]


@njit(error_model="numpy", fastmath=NO_NANS, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def _grow_tree(
    columns: Floats,
    binned: Binned,
    labels: Ints,
    extra: bool,
    seed: int,
    gains: Floats,
    tree: tuple[Ints, Floats, Ints, Floats],
) -> int:
    """Grow `tree` until its leaves are pure, and return its number of nodes."""
    feature, threshold, left_child, value = tree
    width, size = columns.shape
    state = np.full(1, seed, np.uint64)
    rows, tallies = np.empty(size, np.uint32), np.full(size, int(extra))
    spans = np.empty((3, 2 * size), np.int64)
    starts, ends, totals = spans[0], spans[1], spans[2]
    starts[0], ends[0] = 0, _draw_rows(labels, 0 if extra else size, state, rows, tallies)
    totals[0] = tallies[: ends[0]].sum()
    tallied, occupied = np.zeros((LANES, BINS), np.int64), np.zeros((LANES, BINS // 64), np.int64)
    seen, candidates = np.empty((LANES, size), np.float32), np.arange(width)
    picks, draws = np.empty(LANES, np.int64), np.empty(LANES)
    tries = max(1, int(np.sqrt(width)))
    at, nodes = -1, 1
    while (at := at + 1) < nodes:
        total = totals[at]
        feature[at], threshold[at], left_child[at] = -1, 0, 0
        value[at] = (total >> HALF) / (total & LOW)
        if value[at] == 0 or value[at] == 1:
            continue
        node = Node(rows[starts[at] : ends[at]], tallies[starts[at] : ends[at]], total)
        best, tried = Cut(NO_CUT, -1, np.float32(0)), 0  # type: ignore[arg-type]
        # As in scikit-learn, constant columns use up tries unless all so far were constant.
        while tried < (width if best.purity == NO_CUT else tries):
            count = min(LANES, max(1, tries - tried))
            _pick(candidates, tried, count, extra, state, picks, draws)
            tried += count
            if extra:
                best = random_cut(columns, picks, draws, node, best, seen)
            else:
                best = best_cut(binned, picks, count, node, best, tallied, occupied)
        if best.purity == NO_CUT:
            continue
        feature[at], threshold[at], left_child[at] = best.column, best.threshold, nodes
        gains[best.column] += best.purity - (total >> HALF) * value[at]
        middle, left = _partition(node, columns[best.column], best.threshold)
        starts[nodes], ends[nodes + 1] = starts[at], ends[at]
        ends[nodes] = starts[nodes + 1] = starts[at] + middle
        totals[nodes], totals[nodes + 1] = left, total - left
        nodes += 2
    return nodes


@helper
def _draw_rows(labels: Ints, draws: int, state: Ints, rows: Ints, tallies: Ints) -> int:
    """Add the draws to the weights in `tallies`, then list the rows with any, and count them."""
    for _ in range(draws):
        tallies[index(_uniform(state) * len(rows))] += 1
    count = 0
    for row in range(len(rows)):
        weight = tallies[index(row)]
        rows[index(count)], tallies[index(count)] = row, weight * (1 + (labels[row] << HALF))
        count += weight > 0
    return count


@helper
def _pick(
    candidates: Ints, tried: int, count: int, extra: bool, state: Ints, picks: Ints, draws: Floats
) -> None:
    """Draw `count` untried columns. Spare lanes repeat the last, and so can never beat it."""
    column, draw = 0, 0.0
    for lane in range(LANES):
        if lane < count:
            place = tried + lane
            pick = index(place + int(_uniform(state) * (len(candidates) - place)))
            column = candidates[pick]
            candidates[pick], candidates[index(place)] = candidates[index(place)], column
            draw = _uniform(state) if extra else 0.0
        picks[lane], draws[lane] = column, draw


@helper
def _partition(node: Node, column: Floats, threshold: float) -> tuple[int, int]:
    """Put first the rows that go left. Return their number and their tally."""
    rows, tallies, middle, left = node.rows, node.tallies, 0, 0
    for at in range(len(rows)):
        # Always swapping is faster than a branch that is wrong half the time.
        row, tally = rows[index(at)], tallies[index(at)]
        rows[index(at)], tallies[index(at)] = rows[index(middle)], tallies[index(middle)]
        rows[index(middle)], tallies[index(middle)] = row, tally
        goes_left = column[row] <= threshold
        middle, left = middle + goes_left, left + tally * goes_left
    return middle, left
