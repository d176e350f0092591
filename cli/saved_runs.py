"""`pqwh report` and `pqwh compare`, which work from saved results."""

from pathlib import Path

import click

from pqwh.cli.shared_options import language_option
from pqwh.cli.studies import draw
from pqwh.cli.terminal import print_table, printable
from pqwh.warehouse.errors import PqwhError


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@language_option
def report(folder: Path, lang: str) -> None:
    """Draw the report in a results folder again, without refitting.

    \b
    Example:
      pqwh report pqwh-results --lang pt
    """
    from pqwh.analysis.results import Results

    draw(Results.load(folder), folder, lang, jobs=1)
    click.echo(folder / "report.html")


@click.command()
@click.argument("runs", nargs=-1)
@click.option("--list", "only_list", is_flag=True, help="List the recorded runs.")
def compare(runs: tuple[str, ...], only_list: bool) -> None:
    """Show how verdicts moved between two runs, given by number or by results folder.

    With none given, it takes the latest run and the one before it of the same study and area.

    \b
    Example:
      pqwh compare 3 4
    """
    from pqwh.analysis.history import find_run, recorded_runs, verdicts
    from pqwh.warehouse.database import database_path

    if len(runs) not in (0, 2):
        raise click.UsageError("Give two runs, or none.")
    database = database_path()
    if not runs or only_list:
        known = {str(n): find_run(database, str(n)).run for n in recorded_runs(database)}
        rows = [[n, run["created_at"], run["study"], run.get("area")] for n, run in known.items()]
        if only_list:
            return print_table("", ["run", "date", "study", "area"], rows)
        runs = tuple(row[0] for row in rows if row[2:] == rows[-1][2:])[-2:]
        if len(runs) < 2:
            raise PqwhError(
                "The latest run has no earlier one to compare with. See `pqwh compare --list`."
            )
    before, after = (find_run(database, name) for name in runs)
    if before.run["study"] != after.run["study"]:
        raise PqwhError("Those runs are of different studies.")
    old, new = verdicts(before), verdicts(after)
    inputs = [{each["file_id"] for each in results.run["inputs"]} for results in (before, after)]
    click.echo(printable(f"From {runs[0]} to {runs[1]}"))
    click.echo(
        f"Input files: {len(inputs[1] - inputs[0])} added, {len(inputs[0] - inputs[1])} gone"
    )
    for name, value in after.run["options"].items():
        if (earlier := before.run["options"].get(name)) != value:
            click.echo(printable(f"Option {name}: {earlier} -> {value}"))
    moved = [
        [*key, old.get(key, "-"), new.get(key, "-")]
        for key in old | new
        if old.get(key) != new.get(key)
    ]
    title = f"{len(moved)} of {len(old | new)} verdicts moved"
    print_table(title, ["task or area", "criterion", "before", "after"], moved)
