"""`pqwh status`."""

import csv
import io
from typing import Any

import click

from pqwh.cli.terminal import print_table, printable
from pqwh.warehouse.spreadsheet import as_cell

_SHOWN = 10
_LOADED = {
    "CV files": "select count(*) from raw.lattes_cvs",
    "Rows of grant lists": "select count(*) from raw.cnpq_grants",
    "Payment rows": "select count(*) from raw.cnpq_payments",
    "OpenAlex works": "select count(*) from raw.openalex_works",
    "FAPESP grants and scholarships": "select count(*) from raw.fapesp_grants",
    "Files with notices": "select count(*) from raw.files where len(notices) > 0",
    "Unfinished OpenAlex queries": "select count(next_cursor) from raw.openalex_queries",
}
_AREAS = """
    select pq_awards.area, count(*), count(pq_awards.lattes_id), count_if(is_doubtful),
        count(*) filter (link_method = 'no_cv'), count(*) filter (is_cv_stale)
    from pq_awards left join award_features using (award_id) group by all order by 2 desc, 1
"""
_DOUBTFUL = """
    select pq_awards.name, institution, start_year, null as lattes_id, link_method,
        string_agg(
            concat(researchers.name, ' http://lattes.cnpq.br/', researchers.lattes_id), ' | '
            order by is_linked desc, researchers.lattes_id
        ) as candidates
    from pq_awards join link_evidence using (award_id)
    join researchers on link_evidence.lattes_id = researchers.lattes_id
    where is_doubtful group by all order by all
"""


@click.command()
@click.option("--doubtful", is_flag=True, help="Write the doubtful links as a CSV to fill in.")
def status(doubtful: bool) -> None:
    """Show what is loaded, linked, stale or missing, and the next command to run.

    \b
    Example:
      pqwh status
    """
    from pqwh.warehouse.database import connect, database_path
    from pqwh.warehouse.marts import marts_are_current, require_current_marts

    if not doubtful and not database_path().exists():
        return click.echo(
            f"There is no warehouse at {database_path()}.\nNext: pqwh ingest cnpq PATH"
        )
    with connect(database_path(), read_only=True) as connection:
        if doubtful:
            require_current_marts(connection)
            cursor = connection.execute(_DOUBTFUL)
            rows = [[column[0] for column in cursor.description], *cursor.fetchall()]
            csv.writer(text := io.StringIO()).writerows(map(as_cell, row) for row in rows)
            return click.echo(text.getvalue().encode("utf-8-sig"), nl=False)
        loaded = {
            name: connection.execute(query).fetchall()[0][0] for name, query in _LOADED.items()
        }
        click.echo(printable(f"Warehouse: {database_path()}"))
        print_table("Loaded", ["what", "count"], loaded.items())
        if is_current := marts_are_current(connection):
            _print_marts(connection)
        else:
            click.echo("\nThe marts are out of date.")
    click.echo(f"\nNext: {_next_command(loaded, is_current)}")


def _print_marts(connection: Any) -> None:
    from pqwh.warehouse.marts import select

    if areas := connection.execute(_AREAS).fetchall():
        print_table(
            "PQ grants", ["area", "grants", "linked", "doubtful", "no CV", "stale CV"], areas
        )
    if rows := connection.execute(_DOUBTFUL).fetchall():
        header = ["name", "institution", "start", "link"]
        print_table("Doubtful links", header, [(*row[:3], row[4]) for row in rows[:_SHOWN]])
        click.echo(f"To settle all {len(rows)}: pqwh status --doubtful > links.csv")
    [known] = select(connection, "select count(columns('_last5$')) from award_features")
    missing = [name.removesuffix("_last5") for name, count in known.items() if not count]
    if 0 < len(missing) < len(known):
        click.echo(f"\nNot measured: {', '.join(missing)}")
    [(papers, matched)] = connection.execute(
        "select count(*), count(openalex_id) from publications"
    ).fetchall()
    click.echo(f"\nPapers matched to OpenAlex: {matched} of {papers}")
    [(grants, counted)] = connection.execute(
        "select count(*), count(publications) from fapesp_grants"
    ).fetchall()
    if grants:
        click.echo(f"FAPESP grants with a known outcome: {counted} of {grants}")


def _next_command(loaded: dict[str, int], is_current: bool) -> str:
    has_cvs, has_fapesp = loaded["CV files"], loaded["FAPESP grants and scholarships"]
    has_grants = loaded["Rows of grant lists"] or loaded["Payment rows"]
    steps = {
        "pqwh ingest cnpq PATH": not has_grants and (has_cvs or not has_fapesp),
        "pqwh ingest lattes PATH": has_grants and not has_cvs,
        "pqwh fetch openalex": loaded["Unfinished OpenAlex queries"],
        "pqwh build": not is_current,
        "pqwh productivity": not has_grants,
        "pqwh analyze (or first `pqwh fetch openalex`, for citations)": not loaded[
            "OpenAlex works"
        ],
    }
    return next((command for command, is_due in steps.items() if is_due), "pqwh analyze")
