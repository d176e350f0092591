"""A loopback stand-in for the OpenAlex API that follows its documented contract."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "secret-test-key"


def short(url):
    return (url or "").rpartition("/")[2]


def _authors(record, field):
    return [short(each["author"].get(field)) for each in record.get("authorships", [])]


_FILTERS = {
    "doi": lambda record: [(record.get("doi") or "").removeprefix("https://doi.org/")],
    "ids.openalex": lambda record: [short(record["id"])],
    "authorships.author.id": lambda record: _authors(record, "id"),
    "authorships.author.orcid": lambda record: _authors(record, "orcid"),
    "cites": lambda record: map(short, record.get("referenced_works", [])),
    "publication_year": lambda record: [str(record["publication_year"])],
    "awards.funder_id": lambda record: [short(a["funder_id"]) for a in record.get("awards", [])],
}


def _split_filters(text):
    """Commas separate filters, except inside quotes."""
    pieces = text.split('"')
    pieces[1::2] = [piece.replace(",", "\0") for piece in pieces[1::2]]
    return [each.replace("\0", ",").split(":", 1) for each in "".join(pieces).split(",")]


def _passes(record, key, value):
    if value.startswith("<"):
        return record["publication_year"] < int(value.removeprefix("<"))
    if key == "type":
        return record["type"] != value.removeprefix("!")
    return not set(value.split("|")).isdisjoint(_FILTERS[key](record))


class Server(ThreadingHTTPServer):
    def __init__(self, works, sources):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.records = {"works": works, "sources": sources}
        self.merged = {}
        self.faults = []  # Each answers one request: None, "drop", "hang" or (status, body, headers).
        self.budget = 10_000
        self.paid = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(
            target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True
        ).start()

    def answer(self, path, authorization):
        if authorization not in (None, f"Bearer {KEY}"):
            return 401, {"error": "Invalid or missing API key", "message": "API key not found"}, {}
        if len(path) > 8190:
            return 400, {"error": "Request URL too long"}, {}
        url = urlsplit(path)
        entity, _, key = url.path.strip("/").partition("/")
        if key in self.merged:
            return 301, {}, {"Location": f"/{entity}/{self.merged[key]}"}
        if key:
            found = [each for each in self.records[entity] if short(each["id"]) == key]
            return (200, found[0], {}) if found else (404, "<html>Not found</html>", {})
        query = dict(parse_qsl(url.query))
        if query["cursor"] != "*" and not authorization:
            return 401, {"error": "API key required for cursor paging"}, {}
        if self.budget < 1:
            body = {"error": "Rate limit exceeded", "reason": "daily_budget"}
            return 429, body, {"Retry-After": "30000"}
        return self._page(path, self.records[entity], query)

    def _page(self, path, records, query):
        filters = _split_filters(query["filter"])
        if any(
            len(each) != 2 or each[1].count("|") >= 100 or "/bad" in each[1] for each in filters
        ):
            return 400, {"error": "Invalid query parameters error.", "message": "Invalid doi"}, {}
        self.budget -= 1
        self.paid.append(path)
        found = [each for each in records if all(_passes(each, *rule) for rule in filters)]
        start = 0 if query["cursor"] == "*" else int(query["cursor"])
        page = found[start : start + int(query.get("per-page", 25))]
        results = [
            {
                k: v[:100] if k == "authorships" else v
                for k, v in each.items()
                if k in query["select"].split(",")
            }
            for each in page
        ]
        meta = {"count": len(found), "next_cursor": str(start + len(page)) if page else None}
        return 200, {"meta": meta, "results": results}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang":
            threading.Event().wait(1)
        if fault in ("drop", "hang"):
            return
        status, body, headers = fault or self.server.answer(
            self.path, self.headers["Authorization"]
        )
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
