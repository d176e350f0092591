"""Where the warehouse lives and how it is opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.shared_sql import render

Connection = duckdb.DuckDBPyConnection

FORMAT_VERSION = 1

# As in profiles.yml: never download an extension, stay readable by 1.x clients, and avoid
# an optimizer that can drop rows.
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.0.0",
    "disabled_optimizers": "statistics_propagation",
}


def database_path() -> Path:
    return Path(os.environ.get("PQWH_DB") or "pqwh.duckdb")


@contextmanager
def connect(path: Path, *, read_only: bool = False) -> Iterator[Connection]:
    """Open the warehouse. Opening it for writing creates it and its raw tables."""
    if read_only and not path.exists():
        raise PqwhError(f"There is no warehouse at {path}. Run `pqwh ingest`, or set PQWH_DB.")
    try:
        connection = duckdb.connect(path, read_only=read_only, config=_SETTINGS)
    except duckdb.Error as error:
        if "lock" in str(error):
            raise PqwhError(f"{path} is open in another program. Close it and retry.") from error
        raise PqwhError(f"Cannot open the warehouse {path}: {error}") from error
    with connection:
        _refuse_newer_format(connection, path)
        if not read_only:
            with transaction(connection):
                connection.execute(render("{{ create_raw_tables() }}"))
        yield connection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        connection.rollback()
        raise
    connection.commit()


@contextmanager
def limited_memory(connection: Connection, limit: str) -> Iterator[None]:
    """Make DuckDB spill to disk past `limit`, where by default it takes most of the machine."""
    connection.execute(f"set memory_limit = '{limit}'; set preserve_insertion_order = false")
    yield
    connection.execute("reset memory_limit; reset preserve_insertion_order")


def has_table(connection: Connection, schema: str, table: str) -> bool:
    query = "select 1 from duckdb_tables() where schema_name = ? and table_name = ?"
    return bool(connection.execute(query, [schema, table]).fetchall())


def _refuse_newer_format(connection: Connection, path: Path) -> None:
    if not has_table(connection, "raw", "format"):
        return
    [(version,)] = connection.execute("select max(version) from raw.format").fetchall()
    if version > FORMAT_VERSION:
        raise PqwhError(
            f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade pqwh."
        )
