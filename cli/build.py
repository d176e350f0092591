"""`pqwh build` and `pqwh init`."""

from pathlib import Path

import click


@click.command()
def build() -> None:
    """Run `dbt build` on the warehouse, from any folder.

    \b
    Example:
      pqwh build
    """
    from pqwh.warehouse.build import build as run_dbt
    from pqwh.warehouse.database import database_path
    from pqwh.warehouse.own_project import project_for

    run_dbt(database_path(), project=project_for(Path.cwd()))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Set up a folder where plain `dbt build` works and you can add models of your own.

    \b
    Example:
      pqwh init my-study
    """
    from pqwh.warehouse.own_project import set_up

    set_up(folder)
    click.echo(f"Ready. In {folder}, run `pqwh ingest`, add SQL under models/, then `dbt build`.")
