"""Payment rows collapse into grants, and link to CVs without an id."""

import pytest
from helpers import load_files, person, query

from pqwh.demo.lattes_xml import cv_xml
from pqwh.demo.world import AREA
from pqwh.ingest.cnpq import CNPQ, LINKS
from pqwh.ingest.lattes import LATTES
from pqwh.warehouse.build import build

PEOPLE = [
    person(1, "Ana Ipê Curió"),
    person(2, "Luiz Bacuri Pequi Filho"),
    person(3, "Vera Tucumã Umbu"),
    person(4, "João Silva"),
    person(5, "Ivo Sabiá", "USCER"),
    person(6, "Ivo Sabiá", "USPAM"),
    person(7, "Yara Mutum", doctorate=2020),
    person(8, "Inês Murici Cajá"),
]
# Process, name, institution, and the level paid in each year.
PROCESSES = [
    ("1/2008-0", "Ana Ipê Curió", "USCER", {2010: "2", 2011: "2"}),
    ("2/2010-0", "ANA IPE CURIO", "USCER", {2011: "1D", 2012: "1D", 2013: "1C"}),
    ("3/2011-0", "Luis B. P. Filho", "USCER", {2012: "2"}),
    ("4/2011-0", "Vera Tucumã Umbu Jatobá", "USCER", {2012: "2"}),
    ("5/2011-0", "João Silva", "USVAL", {2012: "2"}),
    ("6/2011-0", "Ivo Sabiá", "USVAL", {2012: "2"}),
    ("7/2011-0", "Ivo Sabiá", "USLIT", {2012: "2"}),
    ("8/2011-0", "Yara Mutum", "USCER", {2012: "2"}),
    ("9/1985-0", "Inês Murici Cajá", "USVAL", {2010: "1A"}),
    ("10/2011-0", "Ana Ipê Curió", "USVAL", {2012: "2", 2013: "2"}),
]
PAYMENTS = "ANO_REFERENCIA;PROCESSO;BENEFICIARIO;MODALIDADE;CATEGORIA_NIVEL;AREA;SIGLA_INSTITUICAO_DESTINO\n"
PAYMENTS += f"2012;11/2011-0;Inês Murici Cajá;DT - Produtividade;2;{AREA};USCER\n" + "".join(
    f"{year};{process};{name};PQ - Produtividade em Pesquisa;{level};{AREA};{institution}\n"
    for process, name, institution, levels in PROCESSES
    for year, level in levels.items()
)
LIST = "Nome;Nível;Início;Término;Instituição\nAna Ipê Curió;PQ-1C;01/03/2011;28/02/2015;USCER\n"
DECISIONS = "name,institution,lattes_id\nIvo Sabia,USLIT,http://lattes.cnpq.br/0000000000000006\n"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    database = tmp_path_factory.mktemp("history") / "history.duckdb"
    load_files(database, LATTES, {f"{each.lattes_id}.xml": cv_xml(each) for each in PEOPLE})
    load_files(database, CNPQ, {"payments.csv": PAYMENTS, "list.csv": LIST})
    load_files(database, LINKS, {"links.csv": DECISIONS})
    build(database, quiet=True)
    return lambda sql: query(database, sql)


def test_each_process_is_one_grant_with_its_start_and_first_level(ask):
    columns = "process, start_year, start_source, end_year, level"
    assert ask(f"select {columns} from pq_awards where lattes_id::int in (1, 8) order by 1") == [
        ("1/2008-0", 2009, "process_number", 2011, "2"),
        ("2/2010-0", 2011, "stated", 2015, "1D"),
        ("9/1985-0", 2010, "unknown", 2010, "1A"),
    ]
    assert ask("select count(*) from pq_awards") == [(len(PROCESSES),)]


def test_the_level_held_in_each_year(ask):
    assert ask("select year, level from holder_years where lattes_id::int = 1 order by 1") == [
        *[(2010, "2"), (2011, "1D"), (2012, "1D")],
        *[(2013, "1C"), (2014, "1C"), (2015, "1C")],
    ]


@pytest.mark.parametrize(
    ("process", "owner", "method"),
    [
        ("3/2011-0", 2, "similar_name+institution+area"),
        ("4/2011-0", 3, "similar_name+institution+area"),
        ("5/2011-0", None, "conflicting"),  # A common name, at another institution.
        ("6/2011-0", None, "ambiguous"),
        ("7/2011-0", 6, "user"),
        ("8/2011-0", None, "conflicting"),  # Years before the doctorate.
        ("9/1985-0", 8, "name+area"),
        ("10/2011-0", None, "ambiguous"),  # She held another grant then, at her own institution.
    ],
)
def test_links(ask, process, owner, method):
    sql = f"select lattes_id::int, link_method from pq_awards where process = '{process}'"
    assert ask(sql) == [(owner, method)]


def test_the_evidence_of_an_unlinked_grant_is_kept(ask):
    assert ask("""
        select link_evidence.lattes_id::int, institution_agrees, area_agrees, is_linked, is_doubtful
        from link_evidence join pq_awards using (award_id) where process = '6/2011-0' order by 1
    """) == [(5, False, True, False, True), (6, False, True, False, True)]
