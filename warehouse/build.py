"""Running `dbt build` on the packaged project, from any folder."""

import os
import subprocess
import sys
from pathlib import Path

from pqwh.warehouse.database import connect, scratch_folder
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.own_project import PACKAGE


def build(database: Path, *, quiet: bool = False, project: Path = PACKAGE) -> None:
    """Build and test every model. dbt's log and compiled SQL go to `.pqwh/` by the database."""
    database = database.resolve()
    with connect(database):
        pass  # A locked or foreign file gets our plain message, not dbt's traceback.
    scratch = scratch_folder(database)
    # A subprocess, because dbt keeps the file's lock for as long as its process lives.
    command = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()", "build"]
    command += ["--project-dir", str(project), "--profiles-dir", str(project)]
    command += ["--target-path", str(scratch), "--log-path", str(scratch)]
    command += ["--quiet"] if quiet else []
    standard_error = 2
    environment = os.environ | {"PQWH_DB": str(database)}
    if subprocess.run(command, env=environment, stdout=standard_error, check=False).returncode:
        raise PqwhError(f"dbt build failed. The full log is {scratch / 'dbt.log'}.")
