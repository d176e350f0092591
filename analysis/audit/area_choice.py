"""Which area to audit."""

from pqwh.warehouse.database import Connection
from pqwh.warehouse.errors import PqwhError
from pqwh.warehouse.queries.areas import area_key

NO_AREA = "(no area)"

# A national list brings every area, though the CVs loaded are usually those of one.
_MAIN_SHARE = 0.95
_MAIN_AREA = """
    select coalesce(area_key, '') from pq_awards group by area_key
    having count(lattes_id) > $1 * (select count(lattes_id) from pq_awards)
"""


def list_areas(connection: Connection) -> dict[str, str]:
    """Each area's name, with its key. Grants of no area make one too."""
    query = """
        select coalesce(min(area), $1), coalesce(area_key, '') from pq_awards
        group by area_key order by 1"""
    return dict(connection.execute(query, [NO_AREA]).fetchall())


def choose_area(connection: Connection, wanted: str | None) -> tuple[str, str]:
    areas = list_areas(connection)
    if not areas:
        raise PqwhError("No PQ grant is loaded. Run `pqwh ingest cnpq`, then `pqwh build`.")
    key = "" if wanted == NO_AREA else area_key(connection, wanted) if wanted else None
    matching = [name for name in areas if key in (None, areas[name])]
    if not wanted and (main := connection.execute(_MAIN_AREA, [_MAIN_SHARE]).fetchall()):
        matching = [name for name in areas if areas[name] == main[0][0]]
    if len(matching) != 1:
        fault = f"No grant has the area {wanted!r}" if wanted else "Choose an area with --area"
        raise PqwhError(f"{fault}. Loaded: {'; '.join(areas)}.")
    return matching[0], areas[matching[0]]
