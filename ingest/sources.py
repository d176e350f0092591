"""Loading any source by its name."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from pqwh.ingest.loading import load
from pqwh.ingest.report import LoadReport
from pqwh.warehouse import load_log
from pqwh.warehouse.database import Connection, transaction
from pqwh.warehouse.forgetting import purge_people

# In the order of a refresh: a snapshot is filtered by the CVs, so it comes after them.
SOURCES = ("cnpq", "lattes", "links", "fapesp", "openalex")


def ingest(
    connection: Connection,
    source: str,
    paths: Sequence[Path],
    *,
    area: str | None = None,
    jobs: int = -1,
    is_refresh: bool = False,
    advance: Callable[[float], None] = lambda share: None,
) -> LoadReport:
    # Loading a forgotten file again by name undoes a mistake. A forgotten person stays out.
    skip = load_log.forgotten(connection, only_personal=not is_refresh)
    if source == "openalex":
        from pqwh.ingest.openalex.files import load_openalex

        report = load_openalex(connection, paths, skip, advance)
    else:
        package = import_module(f"pqwh.ingest.{'cnpq' if source == 'links' else source}")
        report = load(
            connection,
            getattr(package, source.upper()),
            paths,
            jobs=jobs,
            skip=skip,
            advance=advance,
        )
    if report.loaded:
        purge_people(connection)
    if source == "links":
        _drop_earlier_versions(connection, report)
    if area:
        load_log.name_area(connection, report.paths, area)
    for path in load_log.lists_without_area(connection, report.paths) if source == "cnpq" else []:
        report.notices.append((path, "some grants have no area. Load it again with --area NAME."))
    refused = {refusal.path for refusal in report.refusals}
    fruitful = [path for path in paths if str(path.resolve()) not in refused]
    load_log.remember_inputs(connection, source, fruitful, area)
    report.refusals.sort(key=lambda refusal: refusal.path)
    return report


def _drop_earlier_versions(connection: Connection, report: LoadReport) -> None:
    """An edited file of decisions replaces the old one, so that deleting a line undoes it."""
    paths = {path for each in report.paths.values() for path in each}
    files = connection.execute(
        "select file_id, path from raw.files where source = 'links'"
    ).fetchall()
    with transaction(connection):
        load_log.delete_files(
            connection, [each for each, path in files if path in paths and each not in report.paths]
        )
