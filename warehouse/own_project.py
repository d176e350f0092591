"""A user's own dbt project, which holds a copy of pqwh's models as a package."""

import shutil
from pathlib import Path

from pqwh.warehouse.errors import PqwhError

PACKAGE = Path(__file__).resolve().parent.parent

_COPY = Path("dbt_packages") / "pqwh"
_COPIED = ("models", "warehouse/macros", "warehouse/seeds", "warehouse/data_tests")
_STARTERS = {
    "dbt_project.yml": """\
name: my_study
profile: pqwh

flags:
  send_anonymous_usage_stats: false

models:
  my_study:
    +materialized: table
""",
    "models/grants_by_level.sql": """\
-- An example. Any model in this folder can build on pqwh's marts.
select area, level, count(*) as grants
from {{ ref('pq_awards') }}
group by all
""",
}


def set_up(folder: Path) -> None:
    """Create the project, or renew its copy of the models. The user's own files are kept."""
    if not (folder / _COPY).is_dir():
        if (folder / "dbt_project.yml").exists():
            raise PqwhError(f"{folder} already holds another dbt project.")
        profile = {"profiles.yml": (PACKAGE / "profiles.yml").read_text("utf-8")}
        for name, content in (_STARTERS | profile).items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(content, "utf-8")
    for name in _COPIED:
        shutil.rmtree(folder / _COPY / name, ignore_errors=True)
        shutil.copytree(PACKAGE / name, folder / _COPY / name)
    shutil.copy(PACKAGE / "dbt_project.yml", folder / _COPY)


def project_for(folder: Path) -> Path:
    """The user's project if `folder` is one, brought up to this release. Otherwise pqwh's."""
    if not (folder / _COPY).is_dir():
        return PACKAGE
    set_up(folder)
    return folder
