"""Adding files' rows to the raw tables, each with its entry in `raw.files`."""

from collections.abc import Iterable, Mapping

import pyarrow as pa

from pqwh.warehouse.database import Connection, transaction


def loaded_file_ids(connection: Connection, source: str) -> set[str]:
    rows = connection.execute("select file_id from raw.files where source = ?", [source])
    return {file_id for (file_id,) in rows.fetchall()}


def raw_schemas(connection: Connection, tables: Iterable[str]) -> dict[str, pa.Schema]:
    return {
        table: connection.sql(f"from raw.{table} limit 0").to_arrow_table().schema
        for table in tables
    }


def append(connection: Connection, tables: Mapping[str, pa.Table]) -> None:
    """Insert into several raw tables at once: a file is loaded whole or not at all."""
    with transaction(connection):
        for name, rows in tables.items():
            connection.from_arrow(rows).insert_into(f"raw.{name}")


def name_area(connection: Connection, file_ids: Iterable[str], area: str) -> None:
    """Record the area that the user gave for lists that state none."""
    connection.execute(
        "update raw.files set area = $area where list_contains($ids::varchar[], file_id)",
        {"area": area, "ids": list(file_ids)},
    )


def lists_without_area(connection: Connection, file_ids: Iterable[str]) -> list[str]:
    query = """
        select path from raw.files
        where area is null and list_contains($ids::varchar[], file_id)
            and file_id in (select file_id from raw.cnpq_grants where area is null)
    """
    return [path for (path,) in connection.execute(query, {"ids": list(file_ids)}).fetchall()]
