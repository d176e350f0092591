"""Where the warehouse lives and how it is opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from pqwh.warehouse.errors import PqwhError

Connection = duckdb.DuckDBPyConnection

FORMAT_VERSION = 1

# The same as in profiles.yml: never download an extension, and stay readable by 1.x clients.
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "storage_compatibility_version": "v1.0.0",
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
            connection.execute(_raw_tables_sql())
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


def _raw_tables_sql() -> str:
    """The tables are defined in a dbt macro, so that plain `dbt build` can create them too."""
    from jinja2 import Template

    macro = (Path(__file__).parent / "macros" / "create_raw_tables.sql").read_text("utf-8")
    return Template(macro + "{{ create_raw_tables() }}").render()
