"""Choosing where to cut a node.

Most nodes are small, so entering and leaving a loop over their rows costs more than its turns.
Each loop here therefore serves four columns.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from pqwh.analysis.arrays import Floats, Ints
from pqwh.analysis.trees.compiled import helper_without_nans as helper
from pqwh.analysis.trees.compiled import index

BINS = 256
LANES = 4
# A tally packs two sums into one integer: all rows in the low half, positive rows in the high.
HALF = 32
LOW = (1 << HALF) - 1
NO_CUT = -1.0  # The purity of a constant column.

Span = tuple[float, float]


class Binned(NamedTuple):
    bins: Ints  # As [column, row].
    used: Ints  # Each column's number of bins.
    lowest: Floats  # Each bin's values, as [column, bin].
    highest: Floats


class Node(NamedTuple):
    rows: Ints
    tallies: Ints
    total: int


class Cut(NamedTuple):
    purity: float
    column: int
    threshold: float


@helper
def best_cut(
    binned: Binned, picks: Ints, count: int, node: Node, best: Cut, tallied: Ints, occupied: Ints
) -> Cut:
    """The best of `best` and the first `count` picks' cuts. Leaves the scratch arrays zero."""
    _fill_histograms(binned, picks, count, node, tallied, occupied)
    for lane in range(count):
        purity, below, above = _scan(tallied[lane], occupied[lane], node.total, best.purity)
        if purity > best.purity:
            column = picks[lane]
            low, high = binned.highest[column, below], binned.lowest[column, above]
            best = Cut(purity, column, _below(low / 2 + high / 2, low, high))
    return best


@helper
def _fill_histograms(
    binned: Binned, picks: Ints, count: int, node: Node, tallied: Ints, occupied: Ints
) -> None:
    """`occupied` gets a bit for each bin in use, since a node seldom has rows in most bins."""
    bins, used = binned.bins, binned.used
    if count == LANES and max(used[picks[0]], used[picks[1]], used[picks[2]], used[picks[3]]) <= 64:
        # As for most counts. One word then holds a column's bits, and it can stay in a register.
        a, b, c, d = bins[picks[0]], bins[picks[1]], bins[picks[2]], bins[picks[3]]
        in_a = in_b = in_c = in_d = 0
        for at in range(len(node.rows)):
            row, tally = node.rows[index(at)], node.tallies[index(at)]
            in_a |= _add(tallied[0], a[row], tally)
            in_b |= _add(tallied[1], b[row], tally)
            in_c |= _add(tallied[2], c[row], tally)
            in_d |= _add(tallied[3], d[row], tally)
        occupied[0, 0], occupied[1, 0], occupied[2, 0], occupied[3, 0] = in_a, in_b, in_c, in_d
        return
    for at in range(len(node.rows)):
        row, tally = node.rows[index(at)], node.tallies[index(at)]
        for lane in range(LANES):  # A fixed length lets the compiler unroll it.
            if lane < count:
                seen = bins[index(picks[lane]), row]
                occupied[lane, index(seen >> 6)] |= _add(tallied[lane], seen, tally)


@helper
def _add(histogram: Ints, seen: int, tally: int) -> int:
    """Return the bin's bit within its word."""
    histogram[seen] += tally
    return 1 << int(np.int64(seen) & 63)


@helper
def _scan(histogram: Ints, occupied: Ints, total: int, best: float) -> tuple[float, int, int]:
    """The best purity above `best`, and the bins on either side of its cut."""
    below = above = left = previous = 0
    for word in range(BINS // 64):
        bits = occupied[word]
        occupied[word] = 0
        while bits != 0:
            each = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
            purity = _purity(left, total) if left != 0 else NO_CUT
            if purity > best:
                best, below, above = purity, previous, each
            left += histogram[index(each)]
            histogram[index(each)], previous = 0, each
    return best, below, above


@helper
def random_cut(
    columns: Floats, picks: Ints, draws: Floats, node: Node, best: Cut, seen: Floats
) -> Cut:
    """The best of `best` and a cut of each pick, at its draw's share of the node's range."""
    a, b, c, d = columns[picks[0]], columns[picks[1]], columns[picks[2]], columns[picks[3]]
    row = node.rows[0]
    in_a, in_b, in_c, in_d = (a[row], a[row]), (b[row], b[row]), (c[row], c[row]), (d[row], d[row])
    for at in range(len(node.rows)):
        row = node.rows[index(at)]
        seen[0, at], seen[1, at], seen[2, at], seen[3, at] = got = a[row], b[row], c[row], d[row]
        in_a, in_b = _widened(in_a, got[0]), _widened(in_b, got[1])
        in_c, in_d = _widened(in_c, got[2]), _widened(in_d, got[3])
    cuts = _at(in_a, draws[0]), _at(in_b, draws[1]), _at(in_c, draws[2]), _at(in_d, draws[3])
    left_a = left_b = left_c = left_d = 0
    for at in range(len(node.rows)):
        tally = node.tallies[index(at)]
        left_a += tally * (seen[0, at] <= cuts[0])
        left_b += tally * (seen[1, at] <= cuts[1])
        left_c += tally * (seen[2, at] <= cuts[2])
        left_d += tally * (seen[3, at] <= cuts[3])
    for lane, left in enumerate((left_a, left_b, left_c, left_d)):
        purity = _purity(left, node.total) if left != node.total else NO_CUT
        if purity > best.purity:
            best = Cut(purity, picks[lane], cuts[lane])
    return best


@helper
def _widened(span: Span, value: float) -> Span:
    return min(span[0], value), max(span[1], value)


@helper
def _at(span: Span, share: float) -> float:
    low, high = span
    cut: float = _below(low + share * (float(high) - low), low, high)
    return cut


@helper
def _below(cut: float, low: float, high: float) -> float:
    """The cut as a float32 that still separates `low` from `high`."""
    return np.float32(cut) if np.float32(cut) < high else low  # type: ignore[return-value]


@helper
def _purity(left: int, total: int) -> float:
    """Grows as the Gini impurity of the two sides falls."""
    right = total - left
    left_rows, right_rows = float(left & LOW), float(right & LOW)
    squares = float(left >> HALF) ** 2 * right_rows + float(right >> HALF) ** 2 * left_rows
    return squares / (left_rows * right_rows)
