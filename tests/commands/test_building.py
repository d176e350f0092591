"""Building: when the marts count as current, what a build drops, and how it fails."""

import gzip
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from helpers import CHECKOUT, person, query, write_files

from pqwh.demo.lattes_xml import cv_xml
from pqwh.warehouse import marts, own_project
from pqwh.warehouse.compaction import compact
from pqwh.warehouse.database import connect

FIRST_RELEASE = Path(__file__).parent / "formats" / "format-1.duckdb.gz"
PQWH = [sys.executable, "-P", "-c", "from pqwh.cli.main import main; main()"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def run(folder, database, *command):
    environment = os.environ | {"PQWH_DB": str(database)}
    done = subprocess.run(command, cwd=folder, env=environment, check=False, **PIPES)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def dbt(folder, database, *arguments):
    script = "import gc; gc.disable(); from dbt.cli.main import cli; cli()"
    return run(folder, database, sys.executable, "-c", script, *arguments, "--no-write-json")


def start_build(database):
    environment = os.environ | {"PQWH_DB": str(database)}
    return subprocess.Popen([*PQWH, "build"], env=environment, start_new_session=True, **PIPES)


def why_stale(database):
    with connect(database, read_only=True) as connection:
        return marts.why_stale(connection)


def tables(database):
    names = "select table_schema || '.' || table_name from information_schema.tables"
    return {name for (name,) in query(database, names)}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A warehouse of 0.1.0, with tables of the user's and years that match poorly, rebuilt."""
    database = tmp_path_factory.mktemp("upgraded") / "Ana's #1.duckdb"
    database.write_bytes(gzip.decompress(FIRST_RELEASE.read_bytes()))
    with duckdb.connect(database) as connection:
        connection.execute("""
            create schema if not exists staging;
            create schema if not exists intermediate;
            create or replace view staging.stg_lattes__cvs as select 1;
            create or replace view staging.stg_link_decisions as select 1;
            create or replace table intermediate.int_person_years as select 1;
            create table intermediate.int_person_years__dbt_tmp as select 1;
            create table intermediate.int_mine as select 1;
            create table int_person_years as select 1;
            create view staging.stg_mine as select 1;
            insert into raw.lattes_papers by name
            select (select min(file_id) from raw.lattes_cvs) as file_id, 9000 + range as position,
                'journal' as kind, 1971 as year, md5(range::varchar) as title,
                '10.1/' || range as doi, ['Curió, A.'] as authors, [null] as author_ids
            from range(20);
            insert into raw.cnpq_grants by name
            select (select min(file_id) from raw.files where source = 'cnpq') as file_id,
                9000 + range as position, 'line 1' as place, 'Zed ' || md5(range::varchar) as name,
                'PQ' as modality, '2' as level, 'Ciência da Computação' as area,
                date '1972-03-01' as start_date
            from range(20)""")
    return database, run(database.parent, database, *PQWH, "build")


@pytest.fixture
def built(upgraded, database):
    shutil.copy(upgraded[0], database)
    assert why_stale(database) is None
    return database


def test_a_build_drops_its_retired_tables_and_none_of_the_users(upgraded):
    left = tables(upgraded[0])
    with connect(upgraded[0], read_only=True) as connection:
        users = marts.users_relations(connection)
    assert users == ["intermediate.int_mine", "main.int_person_years", "staging.stg_mine"]
    assert not left & {
        "intermediate.int_person_years",
        "intermediate.int_person_years__dbt_tmp",
        "staging.stg_link_decisions",
    }


def test_a_build_prints_a_summary_and_the_years_that_match_poorly(upgraded):
    database, printed = upgraded
    [(people,)] = query(database, "select count(*) from researchers")
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert len(lines) < 25
    assert f"{people} researchers" in lines
    assert "match an OpenAlex work" in printed
    assert "link to a CV" in printed
    assert {"1971 20 0", "1972 20 0"} <= set(lines)


def test_the_marts_stay_current_when_the_file_is_rewritten(built):
    compact(built)
    assert why_stale(built) is None


def test_a_command_exits_with_nothing_on_stderr(built):
    environment = os.environ | {"PQWH_DB": str(built)}
    done = subprocess.run([*PQWH, "sql", "select 1"], env=environment, check=True, **PIPES)
    assert done.stderr == ""


def test_a_build_never_replaces_a_table_of_the_users(pqwh, database):
    with connect(database) as connection:
        connection.execute("create table fapesp_works as select 'mine' as whose")
    result = pqwh("build")
    assert (result.exit_code, "main.fapesp_works, which a table" in result.stderr) == (1, True)
    assert query(database, "from fapesp_works") == [("mine",)]


@pytest.mark.parametrize(
    "change",
    [
        "update raw.files set area = 'Física'",
        "update raw.files set loaded_at = loaded_at + interval 1 second",
        "insert into raw.forgotten (fingerprint, is_personal) values ('a', true)",
        "insert into raw.openalex_queries by name select 'a' as step, ['b'] as keys, now() as asked_at",
        "drop table holder_years",
    ],
)
def test_a_change_to_the_warehouse_makes_the_marts_stale(pqwh, built, change):
    with connect(built) as connection:
        connection.execute(change)
    assert "Run `pqwh build`" in pqwh("graph").stderr


@pytest.mark.parametrize(
    "name",
    [
        "dbt_project.yml",
        "models/marts/features/award_features.sql",
        "warehouse/macros/windows.sql",
        "warehouse/seeds/levels.csv",
    ],
)
def test_a_change_to_the_project_makes_the_marts_stale(built, tmp_path, monkeypatch, name):
    own_project.set_up(tmp_path)
    monkeypatch.setattr(marts, "PACKAGE", tmp_path / "pqwh_package")
    assert why_stale(built) is None
    (marts.PACKAGE / name).write_bytes((CHECKOUT / name).read_bytes() + b"\n1")
    assert "other models or seeds" in why_stale(built)


def test_plain_dbt_in_an_oddly_named_folder_survives_deps_and_partial_builds(pqwh, tmp_path):
    folder = tmp_path / "D'Ávila #1 [a]"
    database = folder / "temp.duckdb"
    pqwh("init", folder)
    dbt(folder, database, "deps")
    assert "unit test" in dbt(folder, database, "build")
    assert why_stale(database) is None
    assert "main.grants_by_level" in tables(database)

    cvs = write_files(tmp_path / "cvs", {"a.xml": cv_xml(person(1))})
    pqwh("ingest", "lattes", cvs, on=database)
    dbt(folder, database, "run", "--select", "marts")
    assert why_stale(database)
    dbt(folder, database, "build", "--exclude", "marts", "resource_type:test")
    assert why_stale(database)
    dbt(folder, database, "run", "--select", "marts")
    assert why_stale(database) is None
    assert query(database, "select count(*) from researchers") == [(1,)]


def test_init_mends_a_folder_that_deps_emptied(pqwh, tmp_path):
    packages = "# Mine.\npackages:\n    # First.\n    - local: ../other\n"
    project = "name: pqwh_study\nprofile: pqwh\n"
    write_files(tmp_path, {"dbt_project.yml": project, "packages.yml": packages})
    assert pqwh("init", ".").exit_code == pqwh("init", ".").exit_code == 0
    assert (tmp_path / "dbt_packages/pqwh/models/marts").is_dir()
    assert (tmp_path / "dbt_project.yml").read_text() == project
    assert (tmp_path / "packages.yml").read_text() == packages.replace(
        "    - ", "    - local: pqwh_package\n    - "
    )
    assert own_project.project_for(CHECKOUT) == own_project.PACKAGE


def test_ctrl_c_and_a_second_build_give_plain_messages(built):
    builds = [start_build(built), start_build(built)]
    while all(each.poll() is None for each in builds):
        time.sleep(0.02)
    refused, running = sorted(builds, key=lambda each: each.poll() is None)
    time.sleep(0.5)  # Past Python's own start, and well short of the end.
    os.killpg(running.pid, signal.SIGINT)
    for process, words in ((refused, "another pqwh command"), (running, "was interrupted")):
        [line] = process.communicate()[1].splitlines()
        assert (process.returncode, words in line) == (1, True), line


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: b"a block of text\n" * 999,
        lambda content: content[:20_000],
        lambda content: content[:13_000] + bytes(len(content) - 13_000),
    ],
)
def test_a_damaged_file_is_called_damaged(pqwh, built, spoil):
    built.write_bytes(spoil(built.read_bytes()))
    assert "is damaged" in pqwh("status").stderr
