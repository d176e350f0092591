"""The record of runs beside a warehouse, and how verdicts moved between two of them."""

import os
from pathlib import Path

from pqwh.analysis.results import Results
from pqwh.warehouse.database import scratch_folder
from pqwh.warehouse.errors import PqwhError


def recorded_runs(database: Path) -> dict[int, Path]:
    files = (scratch_folder(database) / "runs").glob("[0-9]*.json")
    return dict(sorted((int(file.stem), file) for file in files))


def record_run(database: Path, results: Results) -> int:
    folder = scratch_folder(database) / "runs"
    folder.mkdir(parents=True, exist_ok=True)
    number = max(recorded_runs(database), default=0) + 1
    partial = folder / f"partial-{os.getpid()}"
    partial.write_text(results.to_json(), "utf-8")
    partial.replace(folder / f"{number}.json")
    return number


def find_run(database: Path, name: str) -> Results:
    """By its number, or by its folder of results."""
    runs = recorded_runs(database)
    if name.isdecimal() and int(name) in runs:
        return Results.load(runs[int(name)])
    return Results.load(Path(name))


def verdicts(results: Results) -> dict[tuple[str, str], str]:
    """By criterion rather than by block, since the blocks change with the data."""
    if results.run["study"] == "productivity":
        return {(row["area"], row["block"]): row["verdict"] for row in results.rows("verdicts")}
    if results.run["study"] != "audit":
        raise PqwhError("Compare the results of single areas, which are in the subfolders.")
    return {
        (row["task"], member["criterion"]): row["verdict"]
        for row in results.rows("consensus")
        for member in results.rows("blocks", block=row["block"])
    }
