"""Options that several commands take."""

from pathlib import Path
from typing import Any

import click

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
