"""The "Bolsas em Curso" page: one table of current holders for each area of a committee."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pqwh.ingest.documents import BadInput
from pqwh.ingest.tables import Layout, Record, records_below_header
from pqwh.ingest.text import clean
from pqwh.warehouse.names import fold


def read_page(text: str, layout: Layout) -> Iterator[Record]:
    if "infpessoa" in text:
        raise BadInput("a CV, not a grant list: load it with `pqwh ingest lattes`")
    if "</html" not in text.lower():
        raise BadInput("the page is cut off, so holders may be missing: save it again")
    area, tables = "", 0
    for node in LexborHTMLParser(text).css("a[name], table"):
        if node.tag == "a":
            area = clean(node.text()) or area
        elif (rows := _rows(node)) and layout.is_header(rows[0]):
            tables += 1
            placed = ((f"table {tables}, row {number}", row) for number, row in enumerate(rows))
            for record in records_below_header(placed, layout):
                yield Record(record.place, ({"area": area} if area else {}) | dict(record.cells))
    if not tables:
        cause = "a captcha page" if "captcha" in text.lower() else "a page"
        raise BadInput(f"{cause} with no table of grants (Nome, Nível, Início)")


def _rows(table: LexborNode) -> list[list[str]]:
    """The rows of an innermost table, with its two header rows made one."""
    if len(table.css("table")) > 1:
        return []
    rows = [[cell.text() for cell in row.css("td, th")] for row in table.css("tr")]
    header = list(map(fold, rows[0])) if len(rows) > 1 else []
    if "vigencia" in header:
        at = header.index("vigencia")
        return [rows[0][:at] + rows[1] + rows[0][at + 1 :], *rows[2:]]
    return rows
