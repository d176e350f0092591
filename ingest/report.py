"""What one `pqwh ingest` did."""

from collections import defaultdict
from dataclasses import dataclass, field

from pqwh.ingest.documents import Document, Refusal
from pqwh.warehouse import load_log
from pqwh.warehouse.database import Connection


@dataclass
class LoadReport:
    loaded: int = 0
    refusals: list[Refusal] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)
    # Where each readable document was found, by file id. Copies share an id.
    paths: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def unchanged(self) -> int:
        return sum(map(len, self.paths.values())) - self.loaded

    def refuse(self, file_id: str, cause: str) -> None:
        self.refusals += [Refusal(path, cause) for path in self.paths.pop(file_id)]


class Locations:
    """Remembers the id of the content at each path, for as long as its stamp stays the same."""

    def __init__(self, connection: Connection, source: str) -> None:
        self._source = source
        self._known = load_log.known_locations(connection, source)
        self._new: dict[tuple[str, str], str] = {}

    def recall(self, document: Document) -> str | None:
        return self._known.get((document.path, document.stamp))

    def learn(self, document: Document, file_id: str) -> str:
        if self.recall(document) is None:
            self._new[document.path, document.stamp] = file_id
        return file_id

    def save(self, connection: Connection, report: LoadReport) -> None:
        loaded = {place: each for place, each in self._new.items() if each in report.paths}
        load_log.note_locations(connection, self._source, loaded)
