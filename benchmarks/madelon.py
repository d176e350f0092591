"""Madelon to the final verdict, on all cores: `python madelon.py FILE pqwh|fru|borutapy`.

The peers need an environment of their own (boruta-fru is GPL and needs Python 3.12):
`pip install boruta-fru Boruta pandas pyarrow`. Times include imports.
"""

import sys
import time

import pandas as pd

RELEVANT = "29 49 65 106 129 154 242 282 319 337 339 379 434 443 452 454 456 473 476 494"


def confirmed(tool: str, X: pd.DataFrame, y: pd.Series, seed: int) -> object:
    if tool == "fru":
        from boruta_fru import Boruta

        model = Boruta(seed=seed)
        model.fit(X, y.astype(str).astype("category"))
        return model.final_decision() == "Confirmed"
    from sklearn.ensemble import RandomForestClassifier

    if tool == "borutapy":
        from boruta import BorutaPy

        forest = RandomForestClassifier(
            n_jobs=-1, class_weight="balanced", max_depth=5
        )  # As it advises.
        return (
            BorutaPy(forest, n_estimators="auto", random_state=seed)
            .fit(X.values, y.values)
            .support_
        )
    from pqwh.analysis import BlockBoruta

    forest = RandomForestClassifier(500)
    return BlockBoruta(forest, random_state=seed, n_jobs=-1).fit(X, y).get_support()


def main() -> None:
    path, tool, *seeds = sys.argv[1:]
    X = pd.read_csv(path)
    y, relevant = X.pop("decision"), {f"V{number}" for number in RELEVANT.split()}
    for seed in map(int, seeds or [0]):
        start = time.perf_counter()
        found = set(X.columns[confirmed(tool, X, y, seed)])
        seconds = time.perf_counter() - start
        print(
            f"{tool}, seed {seed}: {seconds:.1f} s, "
            f"{len(found & relevant)} of 20, {len(found - relevant)} false"
        )


if __name__ == "__main__":
    main()
