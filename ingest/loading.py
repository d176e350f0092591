"""Loading a source's documents: skip what is known, read the rest, store it in batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from pqwh.ingest.documents import MEGABYTE, BadInput, Document, Refusal, digest, find_documents
from pqwh.ingest.forgetting.screening import screen
from pqwh.ingest.locations import Locations
from pqwh.ingest.origins import Origin, log_entry
from pqwh.ingest.report import LoadReport
from pqwh.ingest.source import Source
from pqwh.warehouse import load_log
from pqwh.warehouse.database import Connection, transaction
from pqwh.warehouse.load_log import NO_OPTIONS, Options

Row = tuple[Any, ...]
Advance = Callable[[float], None]

_BATCH_BYTES = 8 * MEGABYTE
# Starting worker processes takes about as long as reading this many batches.
_BATCHES_WORTH_WORKERS = 8
_COMMIT_BYTES = 64 * MEGABYTE
_EARLIER_ROWS_STAY = " (what was read from it before stays)"


@dataclass(frozen=True)
class Contents:
    """A document's rows for each raw table, without the `file_id` and `position` columns."""

    rows: Mapping[str, Sequence[Row] | pa.Table]
    notices: Sequence[str] = ()


@dataclass(frozen=True)
class _File:
    origin: Origin
    options: Options
    payload: bytes | Contents


@dataclass
class _Batch:
    files: list[_File] = field(default_factory=list)
    size: int = 0
    share: float = 0


_Result = tuple[dict[str, pa.Table], dict[str, str], float]


def load(
    connection: Connection,
    source: Source,
    paths: Sequence[Path],
    *,
    options: Options = NO_OPTIONS,
    is_refresh: bool = False,
    jobs: int = -1,
    skip: Set[str] = frozenset(),
    advance: Advance = lambda share: None,
) -> LoadReport:
    """Load every readable document under `paths`. `advance` gets each share of input done."""
    report, locations = LoadReport(), Locations(connection, source.name, skip)
    schemas = load_log.raw_schemas(connection, ["files", *source.tables])
    known = load_log.loaded_files(connection, source.name)

    def options_to_read(file_id: str) -> Options | None:
        """None if its rows would be the same. A refresh leaves a file the options that it has."""
        if file_id in skip or file_id in report.paths:
            return None
        if not (earlier := known.get(file_id)):
            return options
        wanted = earlier.options if is_refresh else {**earlier.options, **options}
        is_outdated = earlier.reader_version < source.reader_version
        return wanted if is_outdated or wanted != earlier.options else None

    batches = _new_batches(source, paths, options_to_read, locations, report)
    pending: list[dict[str, pa.Table]] = []
    causes: dict[str, str] = {}
    for tables, batch_causes, share in _read_batches(source, schemas, batches, jobs):
        causes |= batch_causes
        pending.append(tables)
        if sum(table.nbytes for batch in pending for table in batch.values()) > _COMMIT_BYTES:
            _store(connection, source, pending, known.keys(), report)
        advance(share)
    _store(connection, source, pending, known.keys(), report)
    for file_id, cause in causes.items():
        report.refuse(file_id, cause + _EARLIER_ROWS_STAY if file_id in known else cause)
    locations.save(connection, report)
    return report


def _new_batches(
    source: Source,
    paths: Sequence[Path],
    options_to_read: Callable[[str], Options | None],
    locations: Locations,
    report: LoadReport,
) -> Iterator[_Batch]:
    batch = _Batch()
    for found in find_documents(paths):
        if isinstance(found, Refusal):
            report.refusals.append(found)
            continue
        batch.share += found.share
        try:
            file_id, content = locations.recall(found), None
            if file_id is None:
                content = None if source.stream else found.read()
                file_id = locations.learn(found, digest(content) if content else found.digest())
            if (options := options_to_read(file_id)) is not None:
                payload = content or _payload(source, found, options)
                origin = Origin(file_id, found.path, found.size, found.modified_at)
                batch.files.append(_File(origin, dict(options), payload))
                batch.size += found.size
            report.paths[file_id].append(found.path)
        except BadInput as error:
            report.refusals.append(Refusal(found.path, str(error)))
        if batch.size >= _BATCH_BYTES:
            yield batch
            batch = _Batch()
    yield batch


def _payload(source: Source, document: Document, options: Options) -> bytes | Contents:
    streamed = source.stream and source.stream(document, **source.reader_options(options))
    return streamed or document.read()


def _read_batches(
    source: Source, schemas: Mapping[str, pa.Schema], batches: Iterator[_Batch], jobs: int
) -> Iterable[_Result]:
    first = list(islice(batches, _BATCHES_WORTH_WORKERS))
    batches = chain(first, batches)
    is_small = len(first) < _BATCHES_WORTH_WORKERS and not _has_cluster()
    if jobs == 1 or source.stream or is_small:
        return (_read_batch(source, schemas, batch) for batch in batches)
    from joblib import Parallel, delayed

    results: Iterable[_Result] = Parallel(jobs, return_as="generator", batch_size=1)(
        delayed(_read_batch)(source, schemas, batch) for batch in batches
    )
    return results


def _has_cluster() -> bool:
    """A cluster's workers are running already, so even a small input may as well go to them."""
    from joblib.parallel import get_active_backend

    return hasattr(get_active_backend()[0], "client")


def _read_batch(source: Source, schemas: Mapping[str, pa.Schema], batch: _Batch) -> _Result:
    parts: dict[str, list[pa.Table]] = defaultdict(list)
    causes, entries = {}, []
    for file in batch.files:
        try:
            contents = _contents(source, file)
        except BadInput as error:
            causes[file.origin.file_id] = str(error)
            continue
        entries.append(log_entry(source, file.origin, file.options, notices=contents.notices))
        for table, rows in contents.rows.items():
            parts[table].append(_to_arrow(file.origin.file_id, rows, schemas[table]))
    parts["files"] = [pa.Table.from_pylist(entries, schemas["files"])]
    tables = {
        name: pa.concat_tables([schema.empty_table(), *parts[name]]).combine_chunks()
        for name, schema in schemas.items()
    }
    return tables, causes, batch.share


def _contents(source: Source, file: _File) -> Contents:
    if isinstance(file.payload, Contents):
        return file.payload
    assert source.read, "a source with no `read` must stream every document"
    contents: Contents = source.read(file.payload, **source.reader_options(file.options))
    return contents


def _to_arrow(file_id: str, rows: Sequence[Row] | pa.Table, schema: pa.Schema) -> pa.Table:
    added = [pa.repeat(file_id, len(rows))]
    if "position" in schema.names:
        added.append(pa.array(range(1, len(rows) + 1), pa.int32()))
    if isinstance(rows, pa.Table):
        own = rows.select(schema.names[len(added) :]).columns
    else:
        own = pa.array(rows, pa.struct(list(schema)[len(added) :])).flatten()
    return pa.table([*added, *own], schema=schema)


def _store(
    connection: Connection,
    source: Source,
    pending: list[dict[str, pa.Table]],
    known: Set[str],
    report: LoadReport,
) -> None:
    """In one transaction, so that a file is loaded whole or not at all."""
    if any(len(tables["files"]) for tables in pending):
        tables = {name: pa.concat_tables(each[name] for each in pending) for name in pending[0]}
        with transaction(connection):
            tables, left_out = screen(connection, source, tables)
            load_log.replace_files(connection, tables)
        report.forgotten_rows += left_out
        for file in tables["files"].select(["file_id", "path", "notices"]).to_pylist():
            report.loaded += 1
            report.read_again += file["file_id"] in known
            report.notices += [(file["path"], notice) for notice in file["notices"]]
    pending.clear()
