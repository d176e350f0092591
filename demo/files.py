"""Writing the synthetic world to a folder, with one subfolder for each `pqwh ingest` command."""

import gzip
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pqwh.demo import openalex_files
from pqwh.demo.cnpq_files import holders_page, payments_csv
from pqwh.demo.fapesp_files import fapesp_files
from pqwh.demo.lattes_html import cv_html
from pqwh.demo.lattes_xml import cv_xml
from pqwh.demo.world import FIRST_CYCLE, LAST_YEAR, Researcher

# Few enough that the one criterion which pages cannot show is still measured.
_ONE_PAGE_IN = 8


def write_inputs(world: Sequence[Researcher], folder: Path, seed: int = 0) -> None:
    for source in ("lattes", "cnpq", "openalex", "fapesp"):
        (folder / source).mkdir(parents=True, exist_ok=True)
    with ZipFile(folder / "lattes" / "synthetic-cvs.zip", "w") as archive:
        for number, person in enumerate(world):
            suffix, write = ("html", cv_html) if number % _ONE_PAGE_IN == 0 else ("xml", cv_xml)
            archive.writestr(
                ZipInfo(f"{person.lattes_id}.{suffix}"), write(person), ZIP_DEFLATED, 1
            )
    (folder / "cnpq" / "synthetic-bolsas-em-curso.html").write_bytes(holders_page(world))
    for year in range(FIRST_CYCLE, LAST_YEAR):
        (folder / "cnpq" / f"synthetic-payments-{year}.csv").write_bytes(payments_csv(world, year))
    for name, content in fapesp_files(seed).items():
        (folder / "fapesp" / name).write_bytes(content)
    snapshot = folder / "openalex"
    write_part(snapshot, "sources", 0, openalex_files.sources())
    write_part(snapshot, "works", 0, openalex_files.works(world))
    write_part(snapshot, "works", 1, openalex_files.early_citers(world))


def write_part(snapshot: Path, entity: str, number: int, records: Iterable[object]) -> None:
    path = snapshot / entity / f"updated_date={LAST_YEAR + 1}-01-15" / f"part_{number:04d}.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        file.writelines(json.dumps(record).encode() + b"\n" for record in records)
