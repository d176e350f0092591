"""Loading any source: skip what is known, read the rest on all cores, store it in batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from pqwh.ingest.documents import MEGABYTE, BadInput, Document, Refusal, find_documents
from pqwh.warehouse import load_log
from pqwh.warehouse.database import Connection

Row = tuple[Any, ...]

_BATCH_BYTES = 8 * MEGABYTE
# Starting worker processes takes about as long as reading this many batches.
_BATCHES_WORTH_WORKERS = 8
_COMMIT_BYTES = 64 * MEGABYTE


@dataclass(frozen=True)
class Contents:
    """A document's rows for each raw table, without the `file_id` and `position` columns."""

    rows: Mapping[str, Sequence[Row]]
    notices: Sequence[str] = ()


@dataclass(frozen=True)
class Source:
    name: str
    tables: Sequence[str]
    read: Callable[[bytes], Contents]


@dataclass
class LoadReport:
    loaded: int = 0
    refusals: list[Refusal] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)
    # Where each readable document was found, by file id. Copies share an id.
    paths: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def unchanged(self) -> int:
        return sum(map(len, self.paths.values())) - self.loaded


@dataclass
class _Batch:
    documents: list[Document] = field(default_factory=list)
    share: float = 0


def load(
    connection: Connection,
    source: Source,
    paths: Sequence[Path],
    *,
    jobs: int = -1,
    advance: Callable[[float], None] = lambda share: None,
) -> LoadReport:
    """Load every readable document under `paths`. `advance` gets each share of input done."""
    report = LoadReport()
    schemas = load_log.raw_schemas(connection, ["files", *source.tables])
    known = load_log.loaded_file_ids(connection, source.name)
    batches = _new_batches(paths, known, report)
    pending: list[dict[str, pa.Table]] = []
    causes: dict[str, str] = {}
    for tables, batch_causes, share in _read_batches(source, schemas, batches, jobs):
        causes |= batch_causes
        for file in tables["files"].select(["path", "notices"]).to_pylist():
            report.loaded += 1
            report.notices += [(file["path"], notice) for notice in file["notices"]]
        pending.append(tables)
        if sum(table.nbytes for batch in pending for table in batch.values()) > _COMMIT_BYTES:
            _store(connection, pending)
        advance(share)
    _store(connection, pending)
    for file_id, cause in causes.items():
        report.refusals += [Refusal(path, cause) for path in report.paths.pop(file_id)]
    report.refusals.sort(key=lambda refusal: refusal.path)
    return report


def _new_batches(paths: Sequence[Path], known: set[str], report: LoadReport) -> Iterator[_Batch]:
    batch, size = _Batch(), 0
    for found, share in find_documents(paths):
        batch.share += share
        if isinstance(found, Refusal):
            report.refusals.append(found)
            continue
        if found.file_id not in known and found.file_id not in report.paths:
            batch.documents.append(found)
            size += len(found.content)
        report.paths[found.file_id].append(found.path)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = _Batch(), 0
    yield batch


_Result = tuple[dict[str, pa.Table], dict[str, str], float]


def _read_batches(
    source: Source, schemas: Mapping[str, pa.Schema], batches: Iterator[_Batch], jobs: int
) -> Iterable[_Result]:
    first = list(islice(batches, _BATCHES_WORTH_WORKERS))
    if jobs == 1 or len(first) < _BATCHES_WORTH_WORKERS:
        return (_read_batch(source, schemas, batch) for batch in chain(first, batches))
    from joblib import Parallel, delayed

    results: Iterable[_Result] = Parallel(jobs, return_as="generator", batch_size=1)(
        delayed(_read_batch)(source, schemas, batch) for batch in chain(first, batches)
    )
    return results


def _read_batch(source: Source, schemas: Mapping[str, pa.Schema], batch: _Batch) -> _Result:
    rows: dict[str, list[Row]] = defaultdict(list)
    causes = {}
    for document in batch.documents:
        try:
            contents = source.read(document.content)
        except BadInput as error:
            causes[document.file_id] = str(error)
            continue
        file_id = document.file_id
        stamps = (len(document.content), document.modified_at, datetime.now())
        rows["files"].append((file_id, source.name, document.path, *stamps, None, contents.notices))
        for table, records in contents.rows.items():
            if "position" in schemas[table].names:
                rows[table] += [(file_id, at, *record) for at, record in enumerate(records, 1)]
            else:
                rows[table] += [(file_id, *record) for record in records]
    tables = {name: _to_arrow(rows[name], schema) for name, schema in schemas.items()}
    return tables, causes, batch.share


def _to_arrow(rows: Sequence[Row], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(schema)))


def _store(connection: Connection, pending: list[dict[str, pa.Table]]) -> None:
    if pending:
        names = pending[0]
        load_log.append(connection, {n: pa.concat_tables(t[n] for t in pending) for n in names})
        pending.clear()
