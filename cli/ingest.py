"""`pqwh ingest`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pqwh.cli.shared_options import cluster_option, jobs_option
from pqwh.cli.terminal import progress_bar, tell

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
@cluster_option
def lattes(paths: tuple[Path, ...], jobs: int) -> None:
    """Load Lattes CVs, as XML or as saved pages.

    \b
    Example:
      pqwh ingest lattes cvs.zip saved-pages/
    """
    _ingest("lattes", paths, jobs=jobs)


@ingest.command()
@_paths
@click.option("--area", help="The area of the grants in a list that states none.")
def cnpq(paths: tuple[Path, ...], area: str | None) -> None:
    """Load grant lists (the "Bolsas em Curso" page, CSV, xlsx) and yearly payment files.

    \b
    Example:
      pqwh ingest cnpq holders.csv --area Economia
    """
    _ingest("cnpq", paths, area=(area or "").strip() or None)


@ingest.command()
@_paths
def openalex(paths: tuple[Path, ...]) -> None:
    """Load OpenAlex API pages, JSON Lines, Parquet or a snapshot folder.

    \b
    Example:
      pqwh ingest openalex openalex-snapshot/data
    """
    _ingest("openalex", paths)


@ingest.command()
@_paths
def fapesp(paths: tuple[Path, ...]) -> None:
    """Load exports of FAPESP's Biblioteca Virtual, and CSVs of the grants' publications.

    \b
    Example:
      pqwh ingest fapesp auxilios_concluidos.csv outcomes.csv
    """
    _ingest("fapesp", paths)


@ingest.command()
@_paths
def links(paths: tuple[Path, ...]) -> None:
    """Load your own decisions on doubtful links between grants and CVs.

    \b
    Example:
      pqwh status --doubtful > links.csv
      pqwh ingest links links.csv
    """
    _ingest("links", paths)


def _ingest(source: str, paths: Sequence[Path], **options: Any) -> None:
    from pqwh.warehouse.database import database_path

    if load_and_report(database_path(), source, paths, **options):
        raise SystemExit(1)


def load_and_report(database: Path, source: str, paths: Sequence[Path], **options: Any) -> bool:
    """Return whether any file was refused."""
    from pqwh.ingest import sources
    from pqwh.warehouse.database import connect

    with connect(database) as connection, progress_bar(f"Reading {source}") as advance:
        report = sources.ingest(connection, source, paths, advance=advance, **options)
    for path, notice in report.notices:
        tell(f"Note: {path}: {notice}")
    for refusal in report.refusals:
        tell(f"Refused: {refusal.path}: {refusal.cause}")
    click.echo(
        f"{source}: {report.loaded} files loaded, {report.unchanged} already loaded, "
        f"{len(report.refusals)} refused"
    )
    return bool(report.refusals)
