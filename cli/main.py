"""The `pqwh` command group."""

import atexit
import gc
from typing import Any

import click

from pqwh.cli.analyze import analyze
from pqwh.cli.build import build, init
from pqwh.cli.demo import demo
from pqwh.cli.fetch import fetch
from pqwh.cli.forget import forget
from pqwh.cli.graph import graph
from pqwh.cli.ingest import ingest
from pqwh.cli.productivity import productivity
from pqwh.cli.refresh import refresh
from pqwh.cli.researcher import researcher
from pqwh.cli.saved_runs import compare, report
from pqwh.cli.sql import sql
from pqwh.cli.status import status
from pqwh.cli.terminal import write_any_character
from pqwh.warehouse.errors import PqwhError

_ALL = [ingest, fetch, build, init, refresh, forget, analyze, productivity, report, compare]
_ALL += [sql, researcher, status, graph, demo]


class _Commands(click.Group):
    def main(self, *arguments: Any, **keywords: Any) -> Any:
        write_any_character()
        # Libraries make many objects that last, and the collector would go through them often.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        return super().main(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PqwhError as error:
            raise click.ClickException(str(error)) from error
        except ImportError as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # While a compiled module loads.
                raise click.Abort from None
            raise
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=_Commands, commands=_ALL)
@click.version_option(package_name="pqwh")
def main() -> None:
    """A warehouse of Brazilian research funding, kept in $PQWH_DB (default: ./pqwh.duckdb).

    \b
    Example:
      pqwh demo
    """
