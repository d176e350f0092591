"""Loading any source by its name."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from pqwh.ingest.loading import load
from pqwh.ingest.report import LoadReport
from pqwh.warehouse import load_log
from pqwh.warehouse.database import Connection

# In the order of a refresh: a snapshot is filtered by the CVs, so it comes after them.
SOURCES = ("cnpq", "lattes", "links", "fapesp", "openalex")


def ingest(
    connection: Connection,
    source: str,
    paths: Sequence[Path],
    *,
    area: str | None = None,
    jobs: int = -1,
    advance: Callable[[float], None] = lambda share: None,
) -> LoadReport:
    if source == "openalex":
        from pqwh.ingest.openalex.files import load_openalex

        report = load_openalex(connection, paths, advance)
    else:
        package = import_module(f"pqwh.ingest.{'cnpq' if source == 'links' else source}")
        report = load(
            connection, getattr(package, source.upper()), paths, jobs=jobs, advance=advance
        )
    if area:
        load_log.name_area(connection, report.paths, area)
    for path in load_log.lists_without_area(connection, report.paths) if source == "cnpq" else []:
        report.notices.append((path, "some grants have no area. Load it again with --area NAME."))
    refused = {refusal.path for refusal in report.refusals}
    fruitful = [path for path in paths if str(path.resolve()) not in refused]
    load_log.remember_inputs(connection, source, fruitful, area)
    report.refusals.sort(key=lambda refusal: refusal.path)
    return report
