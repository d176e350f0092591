"""Which works the loaded CVs may need. The models do the real matching later."""

from pqwh.ingest.openalex.shapes import bare_doi
from pqwh.warehouse.database import Connection
from pqwh.warehouse.shared_sql import render


def needs_fingerprint(connection: Connection) -> int | None:
    """Changes with the set of the CVs' papers, and is None if there is none."""
    papers = "select distinct hash(doi, title, year) as paper from raw.lattes_papers"
    [(fingerprint,)] = connection.execute(f"select bit_xor(paper) from ({papers})").fetchall()
    return fingerprint  # type: ignore[no-any-return]


def create_needs(connection: Connection) -> None:
    """Fill the temporary tables that `with_is_needed` reads."""
    connection.execute(
        render("""
        create or replace temp table needed_dois as
        select distinct doi from raw.lattes_papers where doi is not null;

        create or replace temp table needed_titles as
        select distinct hash(edge, year + shift) as mark
        from (
            select year, unnest({{ title_edges('title_key') }}) as edge
            from (select year, {{ title_key('title') }} as title_key from raw.lattes_papers)
            where year is not null and title_key <> ''
        ), unnest([-1, 0, 1]) as years (shift)
        """)
    )


def with_is_needed(records: str, doi: str, title: str, year: str) -> str:
    """Add the column `is_kept` to a query. The other arguments are SQL over its columns."""
    edges = render("{{ title_edges('needs_key') }}")
    key = render("{{ title_key('needs_title') }}")
    return f"""
        select * exclude (needs_title, needs_key), coalesce(
            {bare_doi(doi)} in (select doi from needed_dois)
            or hash({edges}[1], {year}) in (select mark from needed_titles)
            or hash({edges}[2], {year}) in (select mark from needed_titles), false) as is_kept
        from (select *, {title} as needs_title, {key} as needs_key from ({records}))
    """
