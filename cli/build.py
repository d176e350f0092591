"""`pqwh build`."""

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

    run_dbt(database_path())
