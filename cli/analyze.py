"""`pqwh analyze`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pqwh.analysis.audit.classifiers import MODELS
from pqwh.analysis.audit.options import TASKS, UNITS, Options
from pqwh.analysis.selection.rules import RULES
from pqwh.cli.all_areas import audit_all_areas
from pqwh.cli.shared_options import (
    cluster_option,
    jobs_option,
    language_option,
    out_option,
    seed_option,
)
from pqwh.cli.studies import publish, run_study, warn_of_outdated_files
from pqwh.cli.terminal import tell

if TYPE_CHECKING:
    from pqwh.analysis.results import Results


def _some_of(flag: str, name: str, choices: tuple[str, ...]) -> Any:
    return click.option(
        flag,
        name,
        multiple=True,
        type=click.Choice(choices, case_sensitive=False),
        callback=lambda context, option, given: tuple(
            c for c in choices if c in (given or choices)
        ),
        help="Repeat for several (default: all).",
    )


@click.command()
@click.option("--area", help="The area to audit. Needed if the CVs loaded are of several.")
@_some_of("--task", "tasks", tuple(TASKS))
@_some_of("--model", "models", MODELS)
@click.option("--rule", type=click.Choice(list(RULES)), default=Options.rule, show_default=True)
@click.option(
    "--given",
    metavar="NAME",
    multiple=True,
    help="Hold this criterion or --query column fixed. Repeat for several.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True),
    default=Options.threshold,
    show_default=True,
    help="Join criteria in a block if they all correlate this much.",
)
@click.option(
    "--compare/--no-compare",
    default=True,
    help="Also run the other rule, to mark where the two disagree (default: yes).",
)
@click.option(
    "--unit",
    type=click.Choice(UNITS),
    default="decision",
    show_default=True,
    help="One row per grant decision, or per researcher and year held, as in the paper.",
)
@click.option("--from", "first_year", type=int, help="The first start year, or year held.")
@click.option("--to", "last_year", type=int, help="The last start year, or year held.")
@click.option("--query", help="Audit this SELECT's rows instead of the marts'.")
@click.option("--all-areas", is_flag=True, help="Audit each area with enough holders, and compare.")
@seed_option
@language_option
@jobs_option
@cluster_option
@out_option("pqwh-results")
def analyze(out: Path, jobs: int, lang: str, all_areas: bool, **options: Any) -> None:
    """Find which criteria go with the level of a PQ grant.

    \b
    Example:
      pqwh analyze --area Economia --task level1 --out economia
    """
    from pqwh.warehouse.database import database_path

    row_options = [
        options["area"],
        options["first_year"],
        options["last_year"],
        options["unit"] == "year",
    ]
    if options["query"] and any(row_options):
        raise click.UsageError(
            "--query chooses its own rows: drop --area, --unit, --from and --to."
        )
    if options["given"] and not RULES[options["rule"]].is_conditional:
        raise click.UsageError(
            f"--rule {options['rule']} cannot hold anything fixed: drop --given."
        )
    if all_areas and (options["query"] or options["area"]):
        raise click.UsageError("--all-areas cannot go with --area or --query.")
    warn_of_outdated_files(database_path())
    audit = audit_all_areas if all_areas else audit_and_report
    audit(database_path(), Options(**options), out, lang, jobs)


def audit_and_report(
    database: Path, options: Options, out: Path, language: str, jobs: int
) -> "Results":
    from pqwh.analysis.execution.workers import workers_importing

    with workers_importing("pqwh.analysis.audit.task", jobs):
        from pqwh.analysis.audit.study import audit
        from pqwh.analysis.audit.tables import HEADERS
    results = run_study(audit(database, options), options, out, jobs)
    publish(database, results, HEADERS, out, language, jobs)
    if ignored := results.run["ignored_columns"]:
        tell(
            f"Not audited, since they are not numbers: {', '.join(ignored)}. --given can use them."
        )
    for task, summary in results.run["tasks"].items():
        if "skipped" in summary:
            tell(f"Task {task} skipped: {summary['skipped']}")
    return results
