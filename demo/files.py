"""Writing the synthetic world to a folder, with one subfolder for each `pqwh ingest` command."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pqwh.demo.cnpq_files import holders_page
from pqwh.demo.lattes_html import cv_html
from pqwh.demo.lattes_xml import cv_xml
from pqwh.demo.world import Researcher

# Few enough that the one criterion which pages cannot show is still measured.
_ONE_PAGE_IN = 8


def write_inputs(world: Sequence[Researcher], folder: Path) -> None:
    for source in ("lattes", "cnpq"):
        (folder / source).mkdir(parents=True, exist_ok=True)
    with ZipFile(folder / "lattes" / "synthetic-cvs.zip", "w") as archive:
        for number, person in enumerate(world):
            suffix, write = ("html", cv_html) if number % _ONE_PAGE_IN == 0 else ("xml", cv_xml)
            archive.writestr(
                ZipInfo(f"{person.lattes_id}.{suffix}"), write(person), ZIP_DEFLATED, 1
            )
    (folder / "cnpq" / "synthetic-bolsas-em-curso.html").write_bytes(holders_page(world))
