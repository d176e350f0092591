"""The `pqwh` command group."""

from typing import Any

import click

from pqwh.cli.analyze import analyze
from pqwh.cli.build import build
from pqwh.cli.demo import demo
from pqwh.cli.fetch import fetch
from pqwh.cli.ingest import ingest
from pqwh.warehouse.errors import PqwhError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PqwhError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=_Commands, commands=[ingest, fetch, build, analyze, demo])
@click.version_option(package_name="pqwh")
def main() -> None:
    """A warehouse of Brazilian research funding, kept in $PQWH_DB (default: ./pqwh.duckdb).

    \b
    Example:
      pqwh demo
    """
