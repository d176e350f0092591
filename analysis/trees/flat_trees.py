"""Any supported tree ensemble as plain arrays, for the permutation kernel."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, logit

from pqwh.analysis.arrays import Flags, Floats, Ints

# Leaves are added as integers. Sums are then exact in any order, so rows that reach the same
# leaves stay tied, and a permutation that changes no leaf changes no AUC.
LEAF_SCALE = 2.0**40

# Feature (negative in a leaf), threshold, left, right, missing goes left, leaf value.
Tree = tuple[Any, Any, Any, Any, Any, Any]


@dataclass(frozen=True)
class FlatTrees:
    """A row goes left if its float32 value is at most the threshold."""

    roots: Ints
    feature: Ints
    threshold: Floats
    children: Ints  # One (left, right) pair per node.
    missing_left: Flags
    value: Ints
    offset: float | None = None  # The margin that boosting starts from. None for a forest.

    @classmethod
    def join(cls, trees: Iterable[Tree]) -> "FlatTrees":
        parts = list(zip(*trees, strict=True))
        return cls.of(list(map(len, parts[0])), tuple(map(np.concatenate, parts)))

    @classmethod
    def of(
        cls, sizes: Sequence[int] | Ints, nodes: Sequence[Any], offset: float | None = None
    ) -> "FlatTrees":
        """From the trees' nodes end to end, each tree numbering its own from 0."""
        roots = np.cumsum(sizes) - sizes
        feature, threshold, left, right, missing_left, value = nodes
        children = np.column_stack([left, right]) + np.repeat(roots, sizes)[:, None]
        return cls(
            roots.astype(np.int32),
            feature.astype(np.int32),
            _float32_at_most(threshold),
            children.astype(np.int32),
            missing_left.astype(bool),
            np.rint(np.where(feature < 0, value, 0) * LEAF_SCALE).astype(np.int64),
            offset,
        )

    def depth(self) -> int:
        """The number of splits on the longest path."""
        level, depth = self.roots, 0
        while len(splits := level[self.feature[level] >= 0]):
            level, depth = self.children.take(splits, axis=0).ravel(), depth + 1
        return depth

    def probability(self, leaf_sums: Ints) -> Floats:
        total = leaf_sums / LEAF_SCALE
        return total / len(self.roots) if self.offset is None else expit(total + self.offset)


def flatten(model: Any) -> FlatTrees | None:
    """The fitted binary classifier's trees, or None if the kernel cannot stand in for it."""
    kind = f"{type(model).__module__.partition('.')[0]}.{type(model).__name__}"
    if kind in ("sklearn.RandomForestClassifier", "sklearn.ExtraTreesClassifier"):
        return FlatTrees.join(_sklearn_tree(each.tree_) for each in model.estimators_)
    if kind == "xgboost.XGBClassifier":
        return _xgboost(model.get_booster()) if np.isnan(model.missing) else None
    if kind == "pqwh.XGBoost":
        return _xgboost(model.booster_)
    if kind in ("lightgbm.LGBMClassifier", "pqwh.LightGBM"):
        return _lightgbm(model.booster_)
    trees = getattr(model, "trees_", None)
    return trees if isinstance(trees, FlatTrees) else None


def _float32_at_most(threshold: Floats) -> Floats:
    with np.errstate(over="ignore"):
        rounded = threshold.astype(np.float32)
    np.nextafter(rounded, np.float32(-np.inf), out=rounded, where=rounded > threshold)
    return rounded


def _sklearn_tree(tree: Any) -> Tree:
    return (
        tree.feature,
        tree.threshold,
        tree.children_left,
        tree.children_right,
        tree.missing_go_to_left,
        tree.value[:, 0, 1],
    )


def _xgboost(model: Any) -> FlatTrees | None:
    learner = json.loads(model.save_raw("json"))["learner"]
    booster = learner["gradient_booster"]
    is_plain = booster["name"] == "gbtree" and "weight_drop" not in booster
    if not is_plain or learner["objective"]["name"] != "binary:logistic":
        return None
    trees = booster["model"]["trees"]
    if any(any(tree["split_type"]) for tree in trees):
        return None
    base_score = float(learner["learner_model_param"]["base_score"].strip("[]"))

    def numbers(key: str, dtype: type = int) -> Any:
        return np.array([each for tree in trees for each in tree[key]], dtype)

    left, right = numbers("left_children"), numbers("right_children")
    condition = numbers("split_conditions", np.float32)  # In a leaf, its value.
    below = np.nextafter(condition, np.float32(-np.inf))  # XGBoost tests `<`.
    feature = np.where(left < 0, -1, numbers("split_indices"))
    nodes = feature, below, left, right, numbers("default_left"), condition
    return FlatTrees.of([len(tree["left_children"]) for tree in trees], nodes, logit(base_score))


def _lightgbm(model: Any) -> FlatTrees | None:
    # The text form parses several times faster than the nested JSON.
    text = model.model_to_string().partition("end of trees")[0]

    def numbers(key: str, dtype: type = int) -> Any:
        """The key's numbers in all the trees."""
        return np.fromstring(" ".join(re.findall(f"\n{key}=(.*)", text)).strip(), dtype, sep=" ")

    if "objective=binary sigmoid:1\n" not in text or "\naverage_output\n" in text:
        return None
    decision = numbers("decision_type")
    missing = decision >> 2  # 0 if a split saw no missing value, and 1 if zeros count as missing.
    if numbers("num_cat").any() or numbers("is_linear").any() or (missing == 1).any():
        return None
    # Each tree's splits come first, then its leaves, which a negative child counts from -1.
    splits = numbers("num_leaves") - 1
    is_split = np.repeat(np.tile([True, False], len(splits)), np.ravel([splits, splits + 1], "F"))
    left, right = (
        np.where(child < 0, np.repeat(splits, splits) + ~child, child)
        for child in (numbers("left_child"), numbers("right_child"))
    )
    threshold = numbers("threshold", float)
    # A split that saw no missing value treats one as zero.
    missing_left = np.where(missing == 0, threshold >= 0, decision & 2)
    nodes = np.full((6, len(is_split)), -1.0)
    nodes[:5, is_split] = numbers("split_feature"), threshold, left, right, missing_left
    nodes[5, ~is_split] = numbers("leaf_value", float)
    return FlatTrees.of(2 * splits + 1, list(nodes), 0.0)
