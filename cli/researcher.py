"""`pqwh researcher`."""

from typing import Any

import click

from pqwh.analysis.audit.options import CAREER_AGE, WINDOWS
from pqwh.cli.terminal import print_table, printable
from pqwh.warehouse.errors import PqwhError


@click.command()
@click.argument("name_or_id")
@click.option(
    "--year", type=int, help="Show the record as of this year (default: the latest reference year)."
)
@click.option(
    "--window",
    type=click.Choice(WINDOWS),
    default="last5",
    show_default=True,
    help="For the percentiles.",
)
@click.option("--items", metavar="CRITERION", help="List the CV items behind this criterion.")
def researcher(name_or_id: str, year: int | None, window: str, items: str | None) -> None:
    """Show one person's grants, criteria and standing among the area's holders.

    \b
    Example:
      pqwh researcher 0123456789012345 --items doctoral_supervisions
    """
    from pqwh.warehouse.database import connect, database_path
    from pqwh.warehouse.marts import require_current_marts, select
    from pqwh.warehouse.people import find_person

    with connect(database_path(), read_only=True) as connection:
        require_current_marts(connection)
        person = find_person(connection, name_or_id)
        key = person["lattes_id"]
        click.echo(printable(f"{person['name']} ({key}), CV of {person['cv_updated_on']}"))
        columns = "start_year, end_year, level, area, institution, link_method"
        awards = select(
            connection, f"select {columns} from pq_awards where lattes_id = ? order by 1", key
        )
        print_table("Grants", columns.split(", "), [list(award.values()) for award in awards])
        year = year or (awards[-1]["start_year"] - 1 if awards else person["cv_updated_on"].year)
        features = select(
            connection, "from researcher_features where lattes_id = ? and year = ?", key, year
        )
        if not features:
            raise PqwhError(f"The CV has nothing dated by {year}, or that year is still to come.")
        if features[0]["is_cv_stale"]:
            click.echo(f"\nThe CV is older than {year}, so these counts may be too low.")
        if items:
            _print_items(connection, features[0], items)
        else:
            _print_criteria(
                connection,
                features[0],
                window,
                awards[-1]["area"] if awards else next(iter(person["areas"]), None),
            )


def _print_criteria(connection: Any, own: dict[str, Any], window: str, area: Any) -> None:
    from pqwh.warehouse.people import percentiles

    names = [name.removesuffix("_last5") for name in own if name.endswith("_last5")]
    compared = {name: f"{name}_{window}" for name in names} | {CAREER_AGE: CAREER_AGE}
    levels = percentiles(connection, own, list(compared.values()), area)
    rows = [
        [name]
        + [
            _number(own.get(f"{name}_{each}", own[column] if each == "last5" else ""))
            for each in WINDOWS
        ]
        + [
            _number(None if level[column] is None else round(level[column]))
            for level in levels.values()
        ]
        for name, column in compared.items()
    ]
    header = [
        "criterion",
        *WINDOWS,
        *(f"{name} ({row['holders']})" for name, row in levels.items()),
    ]
    title = (
        f"As of {own['year']}, with the percentile of {window} among each level's holders in {area}"
    )
    print_table(title, header, rows)
    click.echo("- is not measured. The number of holders is in brackets.")


def _number(value: Any) -> str:
    return "-" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def _print_items(connection: Any, own: dict[str, Any], criterion: str) -> None:
    from pqwh.warehouse.marts import select
    from pqwh.warehouse.shared_sql import render

    kinds = select(
        connection,
        "select item_kind from criteria where criterion = ? and kind <> 'career'",
        criterion,
    )
    if not kinds:
        raise PqwhError(
            f"{criterion!r} is not a counted criterion. Run the command without --items."
        )
    if kinds[0]["item_kind"]:
        title, details = criterion, "title"
        rows, parameters = "(from activities where criterion = $3)", [criterion]
    else:
        title = f"The papers that {criterion} is computed from, with today's values in OpenAlex"
        details = (
            "kind, cited_by_count, is_highly_cited, field_id, source_country, mean_citedness, title"
        )
        rows, parameters = (
            """(select *, year as start_year, year as end_year from publications
            left join intermediate.int_matched_works using (publication_id, lattes_id, year))""",
            [],
        )
    windows = ", ".join(
        f"if({{{{ in_window('{w}', '$2', 'start_year', 'end_year') }}}}, '{w}', null)"
        for w in WINDOWS
    )
    cursor = connection.execute(
        render(f"""select start_year, end_year, concat_ws(' ', {windows}) as windows, {details}
        from {rows} where lattes_id = $1 and start_year <= $2 order by start_year desc, title"""),
        [own["lattes_id"], own["year"], *parameters],
    )
    print_table(
        f"{title}, as of {own['year']}", [each[0] for each in cursor.description], cursor.fetchall()
    )
