"""Options that several commands take."""

from pathlib import Path
from typing import Any

import click

from pqwh.warehouse.errors import PqwhError

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    callback=lambda context, option, value: value or -1,
    help="Cores to use (default: all). The result is the same on any number.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True
)


def out_option(default: str) -> Any:
    folder = click.Path(file_okay=False, path_type=Path)
    return click.option(
        "--out", type=folder, default=default, show_default=True, help="Output folder."
    )


language_option = click.option(
    "--lang",
    type=click.Choice(["en", "pt"]),
    default="en",
    show_default=True,
    help="The report's language.",
)


def _join_cluster(context: click.Context, option: click.Parameter, address: str | None) -> None:
    if not address:
        return
    try:
        from distributed import Client
    except ImportError:
        raise PqwhError("--cluster needs Dask: install pqwh with its `cluster` extra.") from None
    from joblib import parallel_config

    context.with_resource(Client(address, timeout="15s"))
    context.with_resource(parallel_config(backend="dask"))


cluster_option = click.option(
    "--cluster",
    metavar="ADDRESS",
    callback=_join_cluster,
    expose_value=False,
    help="Send the work to this Dask scheduler, whose workers must have pqwh installed.",
)
