"""Lists with one row per grant: the holders' page, Mapa de Fomento exports and users' own."""

from datetime import date
from typing import NamedTuple

from pqwh.ingest.cnpq import codes
from pqwh.ingest.cnpq.current_page import read_page
from pqwh.ingest.cnpq.lattes_ids import is_rounded, lattes_id_in
from pqwh.ingest.dates import RecordDates
from pqwh.ingest.documents import BadInput
from pqwh.ingest.loading import Contents
from pqwh.ingest.tables import Layout, Record, read_records
from pqwh.ingest.text import decode

# Only these columns are read, so an export's CPF column goes nowhere.
_LAYOUT = Layout(
    headers={
        "name": ["nome", "nome beneficiario", "beneficiario", "nome completo", "name", "bolsista"],
        "level": ["nivel", "cod categoria nivel", "categoria nivel", "categoria", "level"],
        "start": ["inicio", "data inicio processo", "data inicio", "data de inicio", "start date"],
        "end": ["termino", "data termino processo", "data termino", "data de termino", "end date"],
        "lattes_id": ["id lattes", "lattes id", "idlattes", "id cnpq", "nro id cnpq"],
        "id": ["id"],
        "link": ["link", "lattes", "link lattes", "url"],
        "modality": ["cod modalidade", "modalidade", "nome modalidade", "modality"],
        "area": ["area", "nome area", "area do conhecimento"],
        "institution": ["instituicao", "nome instituto", "nome instituicao", "institution"],
        "status": ["situacao", "status"],
    },
    required=["name", "level", "start"],
)


class Grant(NamedTuple):
    place: str
    name: str
    lattes_id: str | None
    modality: str
    level: str | None
    area: str | None
    institution: str | None
    start_date: date
    end_date: date | None
    status: str | None


def read_grants(content: bytes) -> tuple[list[Grant], list[str]]:
    """The PQ and DT grants in a list, and notices. One bad row refuses the whole list."""
    opening = decode(content[:4096]).lstrip()
    if "<CURRICULO-VITAE" in opening:
        raise BadInput("a CV, not a grant list: load it with `pqwh ingest lattes`")
    is_page = opening.startswith("<")
    records = list(
        read_page(decode(content), _LAYOUT) if is_page else read_records(content, _LAYOUT)
    )
    # A row with no level and no start is a note, a total or a source line.
    entries = [record for record in records if {"level", "start"} & record.cells.keys()]
    dates = RecordDates(entries, ("start", "end"))
    has_modalities = any("modality" in record.cells for record in entries)
    read = [_grant(record, dates, has_modalities) for record in entries]
    grants = [grant for grant in read if grant]
    if not grants:
        raise BadInput("the list has no PQ or DT grant")
    skipped = [record.place for record in records if not {"level", "start"} & record.cells.keys()]
    notices = [
        *_listing("no level and no start date, skipped", skipped),
        *_listing("no level, kept without one", [each.place for each in grants if not each.level]),
    ]
    if len(grants) < len(read):
        notices.append(f"{len(read) - len(grants)} rows of other modalities skipped")
    if dates.month_first:
        notices.append("dates read as month/day/year")
    return grants, notices + _rounded_ids(entries)


def _listing(what: str, places: list[str]) -> list[str]:
    more = f" and {len(places) - 3} more" if len(places) > 3 else ""
    return [f"{'; '.join(places[:3])}{more}: {what}"] if places else []


def _grant(record: Record, dates: RecordDates, has_modalities: bool) -> Grant | None:
    prefix, level = codes.split_level(record.text("level") or "")
    stated = record.text("modality")
    if has_modalities and not stated and not prefix:
        raise record.error("the modality is blank")
    modality = codes.modality(stated) if stated else prefix or "PQ"
    if modality not in codes.PRODUCTIVITY_MODALITIES:
        return None
    if level and level not in codes.LEVEL_CODES:
        known = ", ".join(codes.LEVEL_CODES)
        raise record.error(f"unknown level {record.text('level')!r} (known: {known})")
    name = record.text("name")
    if not name:
        raise record.error("the name is blank")
    start, end = dates.period(record, "start", "end")
    area, institution, status = map(record.text, ("area", "institution", "status"))
    return Grant(
        record.place,
        name,
        _lattes_id(record),
        modality,
        level,
        area,
        institution,
        start,
        end,
        status,
    )


def _lattes_id(record: Record) -> str | None:
    found = (lattes_id_in(record.cells.get(column)) for column in ("link", "lattes_id", "id"))
    return next(filter(None, found), None)


def _rounded_ids(records: list[Record]) -> list[str]:
    places = [
        record.place
        for record in records
        if is_rounded(record.cells.get("lattes_id", record.cells.get("id")))
        and not _lattes_id(record)
    ]
    return _listing("a spreadsheet may have rounded the Lattes id, so the name is used", places)


def read_list(content: bytes) -> Contents:
    grants, notices = read_grants(content)
    return Contents({"cnpq_grants": grants}, notices)
