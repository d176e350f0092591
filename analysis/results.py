"""A study's results as plain tables, saved as CSV with a `run.json` beside them."""

import csv
import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pqwh.warehouse.spreadsheet import as_cell

Row = dict[str, Any]
Table = list[Row]

_LIBRARIES = ("duckdb", "numpy", "scipy", "numba", "scikit-learn", "lightgbm", "PuLP")


@dataclass
class Results:
    run: dict[str, Any]
    tables: dict[str, Table]

    def rows(self, table: str, **wanted: Any) -> Table:
        rows = self.tables.get(table, [])
        return [row for row in rows if all(row[key] == value for key, value in wanted.items())]

    def save(self, folder: Path, headers: Mapping[str, Sequence[str]]) -> None:
        """Write every table in `headers`, even if empty, so that none is left from an older run."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, header in headers.items():
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(header)
                for row in self.tables.get(name, []):
                    writer.writerow(as_cell(_rounded(row.get(column))) for column in header)
        text = json.dumps(self.run, indent=2, ensure_ascii=False, default=str)
        (folder / "run.json").write_text(text + "\n", encoding="utf-8")


def _rounded(value: Any) -> Any:
    return float(f"{value:.6g}") if isinstance(value, float) else value


def library_versions() -> dict[str, str]:
    import xgboost  # Its distribution has two names.

    found = {name: version(name) for name in ("pqwh", *_LIBRARIES)}
    return found | {"xgboost": xgboost.__version__, "python": platform.python_version()}
