"""Reading the marts, which must reflect everything that is loaded."""

from typing import Any

from pqwh.warehouse.database import Connection, has_table
from pqwh.warehouse.errors import PqwhError


def marts_are_current(connection: Connection) -> bool:
    if not has_table(connection, "main", "source_files"):
        return False
    loaded, built = (
        connection.sql(f"select file_id, area, scope from {table} order by all").fetchall()
        for table in ("raw.files", "source_files")
    )
    return loaded == built


def require_current_marts(connection: Connection) -> None:
    if not marts_are_current(connection):
        raise PqwhError("The marts do not reflect what is loaded. Run `pqwh build` first.")


def select(connection: Connection, query: str, *parameters: Any) -> list[dict[str, Any]]:
    cursor = connection.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
