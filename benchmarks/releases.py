"""Two releases side by side, with default options: `python releases.py OLD NEW cs --data DIR`.

OLD and NEW are `pqwh` executables. `cs` and `year` read the real Computer Science cohort, and
`table` and `areas` make synthetic data. Each release first builds and audits a small table,
untimed, so that compiling its code, which happens once after installing, is not counted.
"""

import argparse
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
from common import measure, print_rows, sql
from panels import PAPER_WIDTHS, SCENARIOS, simulate

from pqwh.analysis.audit.options import CAREER_AGE, WINDOWS
from pqwh.demo.cnpq_files import holders_page
from pqwh.demo.lattes_xml import cv_xml
from pqwh.demo.world import AREA, make_world

ROWS_PER_RESEARCHER = 8
# The share of rows at each level or above it.
LEVELS = {"1D": 0.35, "1B": 0.15, "1A": 0.07}


class Release:
    """An executable, with warehouses of its own."""

    def __init__(self, command: Path, folder: Path) -> None:
        self.command, self.folder, self.built = command, folder, set()
        folder.mkdir()

    def start_afresh(self) -> None:
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.built.clear()

    def run(self, warehouse: str, *commands: Sequence[Any]) -> tuple[float, float]:
        """The seconds that they take, and the CPU seconds of all their processes."""
        environment = {"PQWH_DB": str(self.folder / f"{warehouse}.duckdb"), "PYTHONPATH": ""}
        before = os.times()
        seconds = sum(measure([self.command, *each], environment)[0] for each in commands)
        return seconds, sum(os.times()[2:4]) - sum(before[2:4])

    def loading(self, warehouse: str, grants: Path, cvs: Path) -> list[list[Any]]:
        """The commands that the warehouse still needs."""
        if warehouse in self.built:
            return []
        self.built.add(warehouse)
        return [["ingest", "cnpq", grants], ["ingest", "lattes", cvs], ["build"]]

    def analyze(self, *options: str) -> list[Any]:
        return ["analyze", *options, "--out", self.folder / "results"]


def write_table(path: Path, rows: int) -> None:
    """45 criteria in the paper's blocks, with about eight rows for each researcher."""
    scenario = replace(SCENARIOS["strong to weak"], researchers=rows // ROWS_PER_RESEARCHER)
    X, y, groups, _ = simulate(scenario, 0, PAPER_WIDTHS)
    levels = np.full(len(y), "2", object)
    for level, share in LEVELS.items():
        levels[simulate(replace(scenario, positives=share), 0, PAPER_WIDTHS)[1]] = level
    names = [f"c{at}_{window}" for at in range(X.shape[1] // len(WINDOWS)) for window in WINDOWS]
    table = pd.DataFrame(X, columns=[*names, CAREER_AGE])
    table.assign(level=levels, lattes_id=[f"r{each}" for each in groups]).to_parquet(path)


def write_areas(folder: Path, areas: int, holders: int) -> tuple[Path, Path]:
    world, lists, cvs = make_world(areas * holders, seed=0), folder / "lists", folder / "cvs.zip"
    lists.mkdir(parents=True)
    for number in range(areas):
        page = holders_page(world[number * holders : (number + 1) * holders])
        name = f"Area {number} (synthetic)".encode()
        (lists / f"{number}.html").write_bytes(page.replace(AREA.encode("iso-8859-1"), name))
    with ZipFile(cvs, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for person in world:
            archive.writestr(f"{person.lattes_id}.xml", cv_xml(person))
    return lists, cvs


def audit_table(path: Path, *options: str, release: Release) -> tuple[float, float]:
    database = release.folder / "table.duckdb"
    sql(database, "create or replace table panel as from read_parquet(?)", str(path))
    return release.run("table", release.analyze("--query", "select * from panel", *options))


def audit_files(
    warehouse: str, files: Sequence[Path], *options: str, release: Release
) -> tuple[float, float]:
    release.run(warehouse, *release.loading(warehouse, *files))
    return release.run(warehouse, release.analyze(*options))


def from_files(files: Sequence[Path], release: Release) -> tuple[float, float]:
    release.start_afresh()
    return release.run("cs", *release.loading("cs", *files), release.analyze())


def works(asked: argparse.Namespace, folder: Path) -> dict[str, Callable[..., tuple[float, float]]]:
    found: dict[str, Callable[..., tuple[float, float]]] = {}
    cohort = [asked.data / "cs-2026" / name for name in ("bolsas-em-curso.html", "cvs.zip")]
    if "cs" in asked.work:
        found["CS cohort, from files to report"] = partial(from_files, cohort)
    if "year" in asked.work:
        found["`analyze --unit year` on it"] = partial(audit_files, "cs", cohort, "--unit", "year")
    if "table" in asked.work:
        write_table(folder / "table.parquet", asked.rows)
        name = f"Default audit of about {asked.rows:,} rows and 45 criteria (synthetic)"
        found[name] = partial(audit_table, folder / "table.parquet")
    if "areas" in asked.work:
        files = write_areas(folder / "areas", asked.areas, asked.holders)
        name = f"`--all-areas`, {asked.areas} areas of {asked.holders} holders (synthetic)"
        found[name] = partial(audit_files, "areas", files, "--all-areas")
    return found


def compared(
    name: str, work: Callable[..., Any], releases: Sequence[Release], repeats: int
) -> list[str]:
    turns = [[work(release=each) for each in releases] for _ in range(repeats)]
    (old, old_cpu), (new, new_cpu) = np.median(turns, axis=0)
    cores = len(os.sched_getaffinity(0))
    busy = f"{old_cpu / old / cores:.0%}, {new_cpu / new / cores:.0%}"
    return [name, f"{old:.0f} s", f"{new:.0f} s", f"{old / new:.1f}x", busy]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("work", nargs="+", choices=["cs", "year", "table", "areas"])
    parser.add_argument("--data", type=Path, default=Path(), help="the folder of real data")
    parser.add_argument("--rows", type=int, default=6000, help="of the table")
    parser.add_argument("--areas", type=int, default=20)
    parser.add_argument("--holders", type=int, default=300, help="in each area")
    parser.add_argument("--repeats", type=int, default=1, help="taking turns, for the median")
    asked = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        releases = [Release(asked.old, folder / "old"), Release(asked.new, folder / "new")]
        write_table(folder / "small.parquet", 800)
        files = write_areas(folder / "small", 1, 30)
        for each in releases:
            each.run("table", *each.loading("table", *files))
            options = "--task", "level1", "--model", "rf", "--no-compare"
            audit_table(folder / "small.parquet", *options, release=each)
        rows = (compared(*each, releases, asked.repeats) for each in works(asked, folder).items())
        print_rows(["Work", "Old", "New", "Ratio", "Cores busy (old, new)"], rows)


if __name__ == "__main__":
    main()
