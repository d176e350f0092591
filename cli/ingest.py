"""`pqwh ingest`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pqwh.cli.shared_options import jobs_option
from pqwh.cli.terminal import printable, progress_bar, tell

if TYPE_CHECKING:
    from pqwh.ingest.loading import LoadReport, Source

_paths = click.argument(
    "paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)


@click.group()
def ingest() -> None:
    """Load files, folders and zips. Loading the same input again changes nothing.

    \b
    Example:
      pqwh ingest lattes cvs.zip
    """


@ingest.command()
@_paths
@jobs_option
def lattes(paths: tuple[Path, ...], jobs: int) -> None:
    """Load Lattes CVs, as XML or as saved pages.

    \b
    Example:
      pqwh ingest lattes cvs.zip saved-pages/
    """
    from pqwh.ingest.lattes import LATTES
    from pqwh.warehouse.database import database_path

    _exit_if_refused(load_and_report(database_path(), LATTES, paths, jobs))


@ingest.command()
@_paths
@click.option("--area", help="The area of the grants in a list that states none.")
def cnpq(paths: tuple[Path, ...], area: str | None) -> None:
    """Load grant lists: the "Bolsas em Curso" page, CSV or xlsx.

    \b
    Example:
      pqwh ingest cnpq holders.csv --area Economia
    """
    from pqwh.ingest.cnpq import CNPQ
    from pqwh.warehouse import load_log
    from pqwh.warehouse.database import connect, database_path

    report = load_and_report(database_path(), CNPQ, paths)
    with connect(database_path()) as connection:
        if area and area.strip():
            load_log.name_area(connection, report.paths, area.strip())
        for path in load_log.lists_without_area(connection, report.paths):
            tell(f"Note: {path}: some grants have no area. Load it again with --area NAME.")
    _exit_if_refused(report)


def load_and_report(
    database: Path, source: "Source", paths: Sequence[Path], jobs: int = -1
) -> "LoadReport":
    from pqwh.ingest.loading import load
    from pqwh.warehouse.database import connect

    with connect(database) as connection, progress_bar(f"Reading {source.name}") as advance:
        report = load(connection, source, paths, jobs=jobs, advance=advance)
    for path, notice in report.notices:
        tell(f"Note: {path}: {notice}")
    for refusal in report.refusals:
        tell(f"Refused: {refusal.path}: {refusal.cause}")
    click.echo(
        printable(
            f"{source.name}: {report.loaded} files loaded, {report.unchanged} already loaded, "
            f"{len(report.refusals)} refused"
        )
    )
    return report


def _exit_if_refused(report: "LoadReport") -> None:
    if report.refusals:
        raise SystemExit(1)
