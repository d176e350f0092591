"""The dbt seeds, for code that needs them before the warehouse is built."""

import csv
from pathlib import Path


def read_seed(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "seeds" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))
