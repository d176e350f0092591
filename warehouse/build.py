"""Running `dbt build` on the packaged project, from any folder."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from pqwh.warehouse.compaction import compact_if_due
from pqwh.warehouse.database import (
    Connection,
    connect,
    held_elsewhere,
    is_lock_conflict,
    scratch_folder,
)
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.own_project import PACKAGE

_NEXT_STEP = "What is loaded is safe, and `pqwh build` starts again."
# In a small warehouse, half the time is dbt's own, which can pass while other models' SQL runs.
# In a large one, models side by side would only compete for memory.
_SMALL_ROWS, _THREADS = 500_000, 4


@dataclass(frozen=True)
class DataWarning:
    text: str
    query: str  # Gives the rows that the check found.


@dataclass(frozen=True)
class Built:
    models: int
    checks_passed: int
    warnings: list[DataWarning]


def build(database: Path, *, quiet: bool = False, project: Path = PACKAGE) -> Built:
    """Build and test every model. dbt's log and compiled SQL go to `.pqwh/` by the database.

    If `quiet`, dbt's output shows only in the error.
    """
    database = database.resolve()
    log = scratch_folder(database) / "dbt.log"
    # A user's own models may read files by paths relative to their project.
    folder = database.parent if project == PACKAGE else project.resolve()
    try:
        # A locked or foreign file gets our plain message, not dbt's traceback.
        with connect(database) as connection:
            # A user's own models keep the threads of their profile.
            is_threaded = project == PACKAGE and _raw_rows(connection) < _SMALL_ROWS
        # A subprocess, because dbt keeps the file's lock for as long as its process lives.
        process = subprocess.run(
            _command(project.resolve(), log.parent, quiet, is_threaded),
            cwd=folder,
            env=os.environ | {"PQWH_DB": _path_from(folder, database), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if quiet else None,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except KeyboardInterrupt:
        raise PqwhError(f"The build was interrupted. {_NEXT_STEP}") from None
    output = (process.stderr or "").strip()
    if process.returncode:
        stopped = f"The build was stopped (code {process.returncode}), perhaps for lack of memory."
        raise PqwhError(f"{stopped} {_NEXT_STEP}\n{output}".strip())
    outcome = json.loads(process.stdout.splitlines()[-1])
    if is_lock_conflict(outcome["error"]):
        raise held_elsewhere(database)
    if not outcome["is_success"]:
        cause = outcome["error"] or output
        raise PqwhError(f"dbt build failed. The full log is {log}.\n{cause}".strip())
    compact_if_due(database)
    warnings = [DataWarning(**each) for each in outcome["warnings"]]
    return Built(outcome["built"], outcome["passed"], warnings)


def _raw_rows(connection: Connection) -> int:
    query = "select sum(estimated_size) from duckdb_tables() where schema_name = 'raw'"
    return int(connection.execute(query).fetchall()[0][0])


def _command(project: Path, scratch: Path, quiet: bool, is_threaded: bool) -> list[str]:
    return [
        *(sys.executable, "-P", "-m", "pqwh.warehouse.dbt_process", "build"),
        *("--project-dir", str(project), "--profiles-dir", str(project)),
        *("--target-path", str(scratch), "--log-path", str(scratch)),
        # dbt's saved parse holds the project's folder, and is thrown away if a variable changes.
        *("--vars", json.dumps({"pqwh_project": str(project)})),
        # These test the code on rows of their own, so their answer is the same for every user.
        *("--exclude", "package:pqwh,test_type:unit"),
        "--no-write-json",
        *(["--threads", str(_THREADS)] if is_threaded else []),
        *(["--quiet", "--no-use-colors", "--log-level-file", "info"] if quiet else []),
    ]


def _path_from(folder: Path, database: Path) -> str:
    """Relative if it can be: an odd character above then does not matter, nor does a move."""
    if database.is_relative_to(folder):
        return f".{os.sep}{database.relative_to(folder)}"
    return str(database)
