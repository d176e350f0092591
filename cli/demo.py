"""`pqwh demo`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pqwh.analysis.audit.options import Options
from pqwh.analysis.productivity.options import Options as ProductivityOptions
from pqwh.cli.analyze import audit_and_report
from pqwh.cli.ingest import load_and_report
from pqwh.cli.productivity import study_and_report
from pqwh.cli.shared_options import jobs_option, language_option, out_option, seed_option
from pqwh.cli.terminal import print_table, tell

if TYPE_CHECKING:
    from pqwh.analysis.results import Results

RESEARCHERS = 240


@click.command()
@seed_option
@language_option
@jobs_option
@out_option("pqwh-demo")
def demo(seed: int, lang: str, jobs: int, out: Path) -> None:
    """Run the whole job on a synthetic world, in a database of its own.

    \b
    Example:
      pqwh demo --out /tmp/demo
    """
    from pqwh.demo.files import write_inputs
    from pqwh.demo.world import make_world
    from pqwh.warehouse.build import build

    click.echo("SYNTHETIC DATA: every person, paper and grant below is invented.")
    inputs, database = out / "synthetic-inputs", out / "synthetic-demo.duckdb"
    write_inputs(make_world(RESEARCHERS, seed), inputs, seed)
    for leftover in (database, database.with_suffix(".duckdb.wal")):
        leftover.unlink(missing_ok=True)
    for source in ("cnpq", "lattes", "openalex", "fapesp"):
        load_and_report(database, source, [inputs / source], jobs=jobs)
    tell("Building the models")
    build(database, quiet=True)
    audit = audit_and_report(database, Options(seed=seed, compare=False), out, lang, jobs)
    _print_truth(audit)
    study = ProductivityOptions(seed=seed, combinations=2)
    study_and_report(database, study, out / "productivity", lang, jobs)
    tell(f"The synthetic warehouse is {database}")


def _print_truth(results: "Results") -> None:
    from pqwh.demo.world import FOLLOWERS, PLANTED

    verdicts = {row["block"]: row["verdict"] for row in results.rows("consensus", task="level1")}
    found: dict[str, list[str]] = {
        "drive the level": [],
        "follow a driver": [],
        "are pure noise": [],
    }
    truth = dict.fromkeys(FOLLOWERS, "follow a driver") | dict.fromkeys(PLANTED, "drive the level")
    for row in results.rows("blocks"):
        found[truth.get(row["criterion"], "are pure noise")].append(verdicts[row["block"]])
    kinds = ["confirmed", "undecided", "rejected", "not measured"]
    rows = [[name, *map(each.count, kinds)] for name, each in found.items()]
    print_table("Planted truth against the verdicts for level1", ["criteria that", *kinds], rows)
