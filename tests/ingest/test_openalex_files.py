import gzip
import json

import pyarrow as pa
import pyarrow.parquet
import pytest
from helpers import load_files, paper, person, query, write_files, zipped

from pqwh.demo.files import write_part
from pqwh.demo.lattes_xml import cv_xml
from pqwh.ingest.lattes import LATTES

WORK = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.5555/SYNTHETIC.1",
    "title": "Paper number 1",
    "publication_year": 2005,
    "cited_by_count": 3,
    "topics": [{"field": {"id": "https://openalex.org/fields/17"}}],
    "primary_location": {"source": {"id": "https://openalex.org/S1", "new_key": 1}},
    "authorships": [
        {"author": {"id": "https://openalex.org/A9999999999"}, "raw_author_name": "Ana"}
    ],
    "abstract_inverted_index": {"Word": [1], "word": [2]},
}
LINE = json.dumps(WORK) + "\n"


def parquet(*records):
    sink = pa.BufferOutputStream()
    pyarrow.parquet.write_table(pa.Table.from_pylist(list(records)), sink)
    return sink.getvalue().to_pybytes()


FORMS = {
    "record.json": json.dumps(WORK, indent=1),
    "page.json": json.dumps({"meta": {"count": 1}, "results": [WORK]}, indent=1),
    "array.json": json.dumps([WORK, WORK | {"id": "W2", "is_xpac": True}]),
    "lines [1].jsonl": LINE,
    "lines.jsonl.gz": gzip.compress(LINE.encode()),
    "works.zip": zipped({"a.jsonl": LINE}),
    "nested.parquet": parquet(WORK | {"abstract_inverted_index": None, "awards": []}),
    "text.parquet": parquet(
        {k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in WORK.items()}
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_work(pqwh, database, tmp_path, name):
    write_files(tmp_path, {name: FORMS[name]})
    assert pqwh("ingest", "openalex", name).exit_code == 0
    assert "0 files loaded, 1 already" in pqwh("ingest", "openalex", name).stdout
    columns = "work_id, dois, field_id, source_id, counts_by_year, authorships[1].author_id, authorships[1].name"
    assert query(database, f"select {columns} from raw.openalex_works") == [
        ("W1", ["10.5555/synthetic.1"], 17, "S1", None, None, "Ana")
    ]


def test_bad_files_are_named_and_the_rest_load(pqwh, database, tmp_path):
    files = {
        "good.jsonl": LINE,
        "cut.jsonl": LINE + LINE[:50],
        "other.json": '{"id": 1}',
        "a.txt": "hello",
    }
    result = pqwh("ingest", "openalex", write_files(tmp_path / "in", files))
    assert "1 files loaded, 0 already loaded, 3 refused" in result.stdout
    assert query(database, "select count(*) from raw.openalex_works") == [(1,)]


def test_a_snapshot_gives_only_what_the_cvs_need(pqwh, database, tmp_path):
    def citer(number, **fields):
        cited = ["https://openalex.org/W1", "https://openalex.org/W3"]
        return {"id": f"W{number}", "publication_year": 2008, "referenced_works": cited} | fields

    by_title = {"id": "W2", "title": "PAPER <i>number</i> 2", "publication_year": 2011}
    stranger = {"id": "W3", "doi": "10.5555/synthetic.3", "title": "Else", "publication_year": 2001}
    snapshot = tmp_path / "data"
    write_part(
        snapshot, "works", 0, [citer(7), citer(8, type="dataset"), citer(9, publication_year=2015)]
    )
    write_part(snapshot, "works", 1, [WORK, by_title, stranger])
    write_part(snapshot, "sources", 0, [{"id": "S1"}, {"id": "S2"}])
    write_part(snapshot, "topics", 0, [{"id": "T1"}])
    deleted = gzip.compress(
        b"work_id,deleted_date\nhttps://openalex.org/W2,2026-01-01\nW5,2026-01-01\n"
    )
    broken = "works/updated_date=2026-02-01/part_0000.gz"
    write_files(
        snapshot,
        {"works/deleted_ids.csv.gz": deleted, "works/manifest.json": "{}", broken: deleted[:30]},
    )
    assert "ingest lattes" in pqwh("ingest", "openalex", snapshot).stderr

    papers = [paper(1, 2005, ["Ana Ipê Curió"]), paper(2, 2010, ["Ana Ipê Curió"], has_doi=False)]
    load_files(database, LATTES, {"a.xml": cv_xml(person(1, papers=papers))})
    assert (
        "4 files loaded, 0 already loaded, 1 refused" in pqwh("ingest", "openalex", snapshot).stdout
    )

    def held(column, table):
        return [
            each
            for (each,) in query(database, f"select {column} from raw.openalex_{table} order by 1")
        ]

    assert held("work_id", "works") == ["W1", "W2"]
    assert held("citing_id || cited_id", "citations") == ["W7W1"]
    assert (held("source_id", "sources"), held("removed_id", "removals")) == (["S1"], ["W2"])

    (snapshot / broken).unlink()
    load_files(
        database, LATTES, {"b.xml": cv_xml(person(2, papers=[paper(3, 2001, ["Ivo Pequi"])]))}
    )
    pqwh("ingest", "openalex", snapshot)
    assert held("work_id", "works") == ["W1", "W2", "W3"]
    assert "0 files loaded" in pqwh("ingest", "openalex", snapshot).stdout

    newer = {"id": "W4", "primary_location": {"source": {"id": "S2"}}}
    pqwh("ingest", "openalex", write_files(tmp_path / "newer", {"work.json": json.dumps(newer)}))
    assert pqwh("ingest", "openalex", snapshot).exit_code == 0
    assert held("source_id", "sources") == ["S1", "S2"]
