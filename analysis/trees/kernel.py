"""A tree ensemble's predictions under every permutation of every block, in one pass.

Permuting a block changes a row's path only at nodes that test that block. Each row walks its
own path once, and carries for each block a bit mask of the permutations still on that path.
Those that leave it make a detour, and split again only at the block's own nodes. A node sends
on all the rows and detours that reach it at once, so its column is read while it is in the cache.

It serves permutation importance (Breiman 2001, "Random forests", Machine Learning 45), for
groups of columns (Gregorutti, Michel and Saint-Pierre 2015, Computational Statistics and Data
Analysis 90).
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from pqwh.analysis.arrays import Flags, Floats, Ints
from pqwh.analysis.trees.compiled import helper, index
from pqwh.analysis.trees.flat_trees import FlatTrees

MAX_PERMUTATIONS = 16
FIXED = -1  # The block of a column that is never permuted.
_ROWS_PER_PASS = 2048
# A detour is one integer: from the low end, its row, its mask of permutations and its block.
_MASK_SHIFT, _BLOCK_SHIFT, _FIELD = 16, 32, 0xFFFF

Nodes = tuple[Ints, Floats, Ints, Flags, Ints]


class _Split(NamedTuple):
    """A node, as the rows of one pass meet it."""

    own: Floats  # Their values in its column.
    lent: Floats  # The whole column, in which `donors` are places.
    donors: Ints  # As [row, permutation], the last permutation first.
    threshold: float
    block: int
    left: Ints  # The detours to each child.
    right: Ints


def probabilities(trees: FlatTrees, X: Floats) -> Floats:
    return trees.probability(_own_sums(trees.roots, _nodes(trees), _with_missing_last_and_first(X)))


def permuted_probabilities(
    trees: FlatTrees, X: Floats, block_of_column: Ints, donors: Ints
) -> tuple[Floats, Floats]:
    """Return the predictions as they are, and as [block, permutation, row].

    Under permutation `p`, row `i` takes the block's columns from row `donors[p, i]`.
    """
    if len(donors) > MAX_PERMUTATIONS:
        raise ValueError(f"At most {MAX_PERMUTATIONS} permutations fit in one pass.")
    base, change = _leaf_sums(
        trees.roots,
        _nodes(trees),
        trees.depth(),
        _with_missing_last_and_first(np.transpose(X)),
        np.array(block_of_column, np.int64),
        np.array(donors[::-1].T, np.uint32, order="C"),
    )
    return trees.probability(base), trees.probability(change.transpose(0, 2, 1) + base)


def _nodes(trees: FlatTrees) -> Nodes:
    return trees.feature, trees.threshold, trees.children, trees.missing_left, trees.value


def _with_missing_last_and_first(X: Floats) -> Floats:
    """Two copies, so that a node's `missing_left` picks one, and no value needs a test for NaN."""
    copies = np.array([X, X], np.float32, order="C")
    copies[1, np.isnan(copies[0])] = -np.inf
    return copies


@helper
def _goes_right(value: float, threshold: float) -> int:
    return int(not value <= threshold)


@njit(cache=True, nogil=True)
def _own_sums(roots: Ints, nodes: Nodes, X: Floats) -> Ints:
    """Each row's sum of leaves.

    The rows advance one step each in turn. One walk is a chain of dependent reads, and the
    processor can overlap the steps of different walks.
    """
    feature, threshold, children, missing_left, value = nodes
    rows = X.shape[1]
    sums = np.zeros(rows, np.int64)
    at, walking = np.empty(rows, np.uint32), np.empty(rows, np.uint32)
    for root in roots:
        for row in range(rows):
            at[row], walking[row] = root, row
        waiting = rows if feature[root] >= 0 else 0
        while waiting > 0:
            unfinished = 0
            for place in range(waiting):
                own = walking[place]
                node = at[own]
                seen = X[index(missing_left[node]), own, index(feature[node])]
                at[own] = node = index(children[node, index(_goes_right(seen, threshold[node]))])
                walking[index(unfinished)] = own
                unfinished += feature[node] >= 0
            waiting = unfinished
        for row in range(rows):
            sums[row] += value[at[row]]
    return sums


@njit(cache=True, nogil=True)
def _leaf_sums(
    roots: Ints, nodes: Nodes, depth: int, columns: Floats, block_of_column: Ints, donors: Ints
) -> tuple[Ints, Ints]:
    """Each row's sum of leaves, and its change as [block, row, permutation]."""
    (rows, permutations), blocks = donors.shape, block_of_column.max() + 1
    base, change = np.zeros(rows, np.int64), np.zeros((blocks, rows, permutations), np.int64)
    for first in range(0, rows, _ROWS_PER_PASS):
        size = min(_ROWS_PER_PASS, rows - first)
        own_leaves, on_path = np.empty(size, np.int64), np.empty((blocks, size), np.uint16)
        # A row's detours hold disjoint permutations of each block, which bounds their number.
        arrivals = np.empty((size * blocks * permutations, 2), np.int64)
        # A row reaches a node by one detour at most: that of the block at which the paths part.
        detours = np.empty((depth + 1, size + 1), np.int64)
        scratch = np.arange(size), on_path, np.empty((depth + 1, 4), np.int64), detours
        for root in roots:
            on_path.fill((1 << permutations) - 1)
            count = _walk(
                root, nodes, columns, block_of_column, donors, first, scratch, own_leaves, arrivals
            )
            _add_changes(arrivals[:count], own_leaves, change, first)
            for row in range(size):
                base[first + row] += own_leaves[row]
    return base, change


@helper
def _walk(
    root: int,
    nodes: Nodes,
    columns: Floats,
    block_of_column: Ints,
    donors: Ints,
    first: int,
    scratch: tuple[Ints, Ints, Ints, Ints],
    own_leaves: Ints,
    arrivals: Ints,
) -> int:
    """Take the rows from `first` down one tree. List each detour with its leaf, and count them."""
    feature, threshold, children, missing_left, value = nodes
    # `pending` is a stack of nodes, each with its stretch of `order` and its number of `detours`.
    order, on_path, pending, detours = scratch
    top = arrived = 0
    _set(pending[top], root, 0, len(order), 0)
    while top >= 0:
        node, start, end, count = pending[top, 0], pending[top, 1], pending[top, 2], pending[top, 3]
        if feature[node] < 0:
            for at in range(start, end):
                own_leaves[index(order[index(at)])] = value[node]
            for at in range(count):
                arrivals[index(arrived), 0] = detours[top, index(at)]
                arrivals[index(arrived), 1] = value[node]
                arrived += 1
            top -= 1
            continue
        column = columns[int(missing_left[node]), feature[node]]
        block, left, right = block_of_column[feature[node]], detours[top], detours[top + 1]
        split = _Split(column[first:], column, donors[first:], threshold[node], block, left, right)
        lefts, rights = _send_detours(split, count)
        if block != FIXED:
            lefts, rights = _start_detours(split, order[start:end], on_path[block], lefts, rights)
        middle = start + _send_rows(split, order[start:end])
        _set(pending[top], children[node, 0], start, middle, lefts)
        top += 1
        _set(pending[top], children[node, 1], middle, end, rights)
    return arrived


@helper
def _set(entry: Ints, node: int, start: int, end: int, count: int) -> None:
    entry[0], entry[1], entry[2], entry[3] = node, start, end, count


@helper
def _own_side(split: _Split, row: int) -> int:
    return int(_goes_right(split.own[index(row)], split.threshold))


@helper
def _lent_sides(split: _Split, row: int) -> int:
    """The mask of the permutations under which the row goes right."""
    mask = 0
    for each in range(split.donors.shape[1]):
        donor = split.donors[index(row), index(each)]
        mask = 2 * mask + _goes_right(split.lent[donor], split.threshold)
    return mask


@helper
def _send_rows(split: _Split, rows: Ints) -> int:
    """Put first the rows that go left, and count them."""
    middle = 0
    for at in range(len(rows)):
        # Always writing is faster than a branch that is wrong half the time, here as below.
        row = rows[index(at)]
        rows[index(at)] = rows[index(middle)]
        rows[index(middle)] = row
        middle += 1 - _own_side(split, row)
    return middle


@helper
def _send_detours(split: _Split, count: int) -> tuple[int, int]:
    """The node's detours start in its left child's list. Return how many each child gets."""
    left, right, lefts, rights = split.left, split.right, 0, 0
    for at in range(count):
        detour = left[index(at)]
        if detour >> _BLOCK_SHIFT == split.block:
            going = detour & (_lent_sides(split, detour & _FIELD) << _MASK_SHIFT)
            staying = (detour ^ going) & (_FIELD << _MASK_SHIFT)
            left[index(lefts)], right[index(rights)] = detour ^ going, detour ^ staying
            lefts += staying != 0
            rights += going != 0
        else:
            side = _own_side(split, detour & _FIELD)
            left[index(lefts)] = right[index(rights)] = detour
            lefts += 1 - side
            rights += side
    return lefts, rights


@helper
def _start_detours(
    split: _Split, rows: Ints, on_path: Ints, lefts: int, rights: int
) -> tuple[int, int]:
    """Add the permutations that leave these rows' own paths to the other child's detours."""
    for at in range(len(rows)):
        row = rows[index(at)]
        side = _own_side(split, row)
        leaving = on_path[index(row)] & (_lent_sides(split, row) ^ -side)
        on_path[index(row)] ^= leaving
        detour = row | leaving << _MASK_SHIFT | split.block << _BLOCK_SHIFT
        split.left[index(lefts)] = split.right[index(rights)] = detour
        lefts += (leaving != 0) & side
        rights += (leaving != 0) & (1 - side)
    return lefts, rights


@helper
def _add_changes(arrivals: Ints, own_leaves: Ints, change: Ints, first: int) -> None:
    # Most detours in a forest end in a leaf of the same class, so they are weeded out first.
    found = 0
    for at in range(len(arrivals)):
        detour = arrivals[index(at), 0]
        difference = arrivals[index(at), 1] - own_leaves[index(detour & _FIELD)]
        arrivals[index(found), 0], arrivals[index(found), 1] = detour, difference
        found += difference != 0
    for at in range(found):
        detour, difference = arrivals[index(at), 0], arrivals[index(at), 1]
        block, row = index(detour >> _BLOCK_SHIFT), index(first + (detour & _FIELD))
        mask = detour >> _MASK_SHIFT
        for each in range(change.shape[2]):
            change[block, row, index(each)] += difference & -((mask >> each) & 1)
