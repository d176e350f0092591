"""A study's results as plain tables, saved as CSV with a `run.json` beside them."""

import csv
import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pqwh.warehouse.database import Connection
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.marts import select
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

    @classmethod
    def load(cls, path: Path) -> "Results":
        """From a results folder, or from the `results.json` in one."""
        path = path / "results.json" if path.is_dir() else path
        try:
            return cls(**json.loads(path.read_text("utf-8")))
        except (FileNotFoundError, ValueError, TypeError):
            raise PqwhError(f"{path} is not a saved result of pqwh.") from None

    def to_json(self) -> str:
        return json.dumps({"run": self.run, "tables": self.tables}, ensure_ascii=False)

    def save(self, folder: Path, headers: Mapping[str, Sequence[str]]) -> None:
        """Write every table in `headers`, even if empty, so that none is left from an older run."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, header in headers.items():
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(header)
                for row in self.tables.get(name, []):
                    writer.writerow(as_cell(_rounded(row.get(column))) for column in header)
        text = json.dumps(self.run, indent=2, ensure_ascii=False)
        (folder / "results.json").write_text(self.to_json(), encoding="utf-8")
        (folder / "run.json").write_text(text + "\n", encoding="utf-8")


def _rounded(value: Any) -> Any:
    return float(f"{value:.6g}") if isinstance(value, float) else value


def run_record(study: str, options: Any, connection: Connection) -> dict[str, Any]:
    """What every study records about a run. `options` is a dataclass with a seed."""
    # The demo marks its areas, so that its data is labelled in whichever command shows it.
    areas = "select area from pq_awards union select area from fapesp_grants"
    marked = select(connection, f"from ({areas}) where area like '%(synthetic)'")
    return {
        "is_synthetic": bool(marked),
        "study": study,
        "created_at": datetime.now().isoformat(timespec="seconds"),
        "versions": _library_versions(),
        "seed": options.seed,
        "options": asdict(options),
        # No paths, since a CV's file is often named after its owner.
        "inputs": select(connection, "select file_id, source from source_files order by all"),
    }


def _library_versions() -> dict[str, str]:
    import xgboost  # Its distribution has two names.

    found = {name: version(name) for name in ("pqwh", *_LIBRARIES)}
    return found | {"xgboost": xgboost.__version__, "python": platform.python_version()}
