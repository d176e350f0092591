"""Builders of small invented inputs."""

import csv
import io
import zipfile
from pathlib import Path

import duckdb

from pqwh.demo.world import Activity, Paper, Researcher
from pqwh.ingest.loading import load
from pqwh.warehouse.database import connect

CHECKOUT = Path(__file__).parent.parent


def person(number, name="Ana Ipê Curió", institution="USCER", doctorate=2000, **lists):
    return Researcher(f"{number:016d}", name, institution, doctorate, merit=0, **lists)


def activity(kind, start, end="same", title="A title", student="Ivo Pequi", abroad=False):
    return Activity(kind, start, start if end == "same" else end, title, student, abroad)


def paper(key, year, authors, kind="journal", title=None, has_doi=True, venue=1):
    return Paper(key, kind, year, title or f"Paper number {key}", venue, authors, has_doi)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def load_files(database, source, files):
    folder = write_files(database.parent / source.name, files)
    with connect(database) as connection:
        report = load(connection, source, [folder])
    assert not report.refusals


def query(database, sql, *parameters):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
