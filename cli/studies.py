"""Running a study and writing out its results, for every command that does."""

import os
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pqwh.cli.terminal import job_counter, printable, tell

if TYPE_CHECKING:
    from pqwh.analysis.execution.plans import Plan
    from pqwh.analysis.results import Results


def warn_of_outdated_files(database: Path) -> None:
    """A study of files that an older reader read would repeat that reader's mistakes."""
    from pqwh.ingest.file_states import file_states, outdated_notices
    from pqwh.warehouse.database import connect
    from pqwh.warehouse.marts import require_current_marts

    with connect(database, read_only=True) as connection:
        require_current_marts(connection)  # An older format does not say who read a file.
        for notice in outdated_notices(file_states(connection)):
            tell(f"Note: {notice}")


def run_study(plan: "Plan[Results]", options: object, out: Path, jobs: int) -> "Results":
    from pqwh.analysis.execution.journal import Journal
    from pqwh.analysis.execution.plans import run

    existed = out.exists()
    out.mkdir(parents=True, exist_ok=True)  # Fail now, not after minutes of fitting.
    if not existed:
        out.rmdir()
    # In the user's own cache: a journal is pickled, so it must never travel with a warehouse.
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pqwh"
    journal = Journal(cache, (version("pqwh"), options))
    with job_counter("Fitting") as on_job:
        results = run(plan, jobs, on_job, journal)
    journal.discard()
    return results


def publish(
    database: Path | None,
    results: "Results",
    headers: Mapping[str, Sequence[str]],
    out: Path,
    language: str,
    jobs: int,
) -> None:
    """Write the results and the report, then print the answer.

    Printing comes last: a closed pipe ends the command, and the fits would be gone.
    """
    from pqwh.analysis.history import record_run

    results.save(out, headers)
    answer = draw(results, out, language, jobs)
    number = ""
    try:
        number = f" (run {record_run(database, results)})" if database else ""
    except OSError as error:  # The warehouse may be in a folder that is shared read-only.
        tell(f"This run is not recorded for `pqwh compare`: {error.strerror}.")
    click.echo(printable(answer))
    tell(f"\nReport{number}: {out / 'report.html'}")


def draw(results: "Results", out: Path, language: str, jobs: int) -> str:
    """Write the report, and return its answer as text."""
    from pqwh.analysis.execution.plans import run
    from pqwh.analysis.execution.workers import workers_importing
    from pqwh.analysis.report.terminal import as_text
    from pqwh.analysis.report.writer import write_document

    with workers_importing("matplotlib.figure", jobs):
        from pqwh.analysis.studies import report_of

        document, say = report_of(results, language)
    run(write_document(document, say, out), jobs)
    return as_text(document, say)
