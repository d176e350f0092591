"""One small warehouse of awkward cases, built once."""

import pytest
from helpers import activity, load_files, paper, person, query

from pqwh.demo.lattes_html import cv_html
from pqwh.demo.lattes_xml import cv_xml
from pqwh.demo.world import AREA
from pqwh.ingest.cnpq import CNPQ
from pqwh.ingest.lattes import LATTES
from pqwh.warehouse.build import build

ANA = "Ana Ipê Curió"
AUTHOR = person(
    1,
    papers=[
        paper(1, 2018, [ANA, "Ivo Pequi"]),
        paper(2, 2018, [ANA, "Ivo Pequi"], title="PAPER number 1.", has_doi=False),
        paper(1, 2019, [ANA, "Ivo Pequi"], "conference"),
        paper(3, 2019, ["Ivo Bacuri Pequi", ANA, "Yara Umbu"], "conference"),
        paper(4, 2005, [ANA], title="Editorial"),
        paper(5, 2005, [ANA], title="Editorial"),
    ],
    activities=[
        activity("award", 2019, title="Bolsa de Produtividade em Pesquisa 1A"),
        activity("award", 2019),
        activity("award", 2019),
        activity("postdoc_supervision", 2019, student="Ivo Pequi"),
        activity("postdoc_supervision", 2019, student="Yara Umbu"),
        activity("editorial_board", 2012, None),
        activity("event", 2019, abroad=True),
        activity("patent", 2019, abroad=True),
    ],
)


def without_id(researcher):
    return cv_xml(researcher).replace(researcher.lattes_id.encode(), b"")


CVS = {
    "ana.xml": cv_xml(AUTHOR),
    "ana-older.xml": cv_xml(person(1)).replace(b"15122025", b"15122020"),
    "ana-no-id.xml": without_id(person(1)).replace(b"15122025", b"15122019"),
    "twin-a.xml": cv_xml(person(2, "João Sabiá", "USCER")),
    "twin-b.html": cv_html(person(3, "João Sabiá", "USPAM")),
    "no-id.xml": without_id(person(4, "Vera Tucumã")),
    "0000000000000005.xml": without_id(person(5, "Luís Mutum")),
    "stale.xml": cv_xml(person(6, "Inês Murici")).replace(b"15122025", b"15122015"),
}
LIST = f"""Nome;Nível;Início;Término;Instituição;Área;ID
A. Married Name;PQ-1A;01/03/2021;28/02/2026;USCER;{AREA};0000000000000001
JOAO SABIA;PQ-2;01/03/2021;28/02/2024;USPAM;{AREA};
João Sabiá;PQ-2;01/03/2012;28/02/2015;USVAL;{AREA};
Vera de Tucumã;PQ-2B;01/03/2003;28/02/2006;FEA/USCER;Física;
Luís Mutum;PQ-2;01/03/2021;28/02/2024;USVAL;Física;
Inês Murici;PQ-2;01/03/2022;28/02/2025;USCER;{AREA};0000000000000099
Inês Murici;PQ-1D;01/03/2018;28/02/2022;USCER;{AREA};
Inês Murici;DT-2;01/03/2010;28/02/2013;USCER;{AREA};
"""
EXTENDED = f"Nome;Nível;Início;Término;Instituição\n{ANA};PQ-1A;01/03/2021;31/07/2027;USCER\n"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    database = tmp_path_factory.mktemp("cases") / "cases.duckdb"
    load_files(database, LATTES, CVS)
    load_files(database, CNPQ, {"list.csv": LIST, "extended.csv": EXTENDED})
    build(database, quiet=True)
    return lambda sql: query(database, sql)


def test_the_newest_cv_wins_and_one_without_an_id_is_kept(ask):
    people = ask("select lattes_id, name, year(cv_updated_on) from researchers order by 1")
    assert [row[0][-1] for row in people[:-1]] == list("12356")
    assert people[0][2] == 2025
    assert (people[-1][0][:5], people[-1][1]) == ("noid-", "Vera Tucumã")


def test_grants_link_only_when_one_person_is_plausible(ask):
    links = ask("""
        select start_year, level, link_method, researchers.name, right(lattes_id, 1) = '3'
        from pq_awards left join researchers using (lattes_id) order by 1, 2, 3""")
    assert links == [
        (2003, "2", "name+institution", "Vera Tucumã", False),
        (2012, "2", "ambiguous", None, None),
        (2018, "1D", "name+institution+area", "Inês Murici", False),
        (2021, "1A", "name+institution", ANA, False),
        (2021, "2", "conflicting", None, None),
        (2021, "2", "name+institution+area", "João Sabiá", True),
        (2022, "2", "no_cv", None, None),
    ]


def test_an_extended_grant_is_one_grant(ask):
    assert ask("select end_year, area from pq_awards where level = '1A'") == [(2027, AREA)]


def test_repeated_papers_count_once(ask):
    papers = ask("select year, kind, author_position from publications order by all")
    assert papers == [(2005, "journal", 1)] * 2 + [(2018, "journal", 1), (2019, "conference", 2)]


def test_coauthors_are_joined_across_spellings(ask):
    assert ask("select coauthor, year, papers from coauthorships order by all") == [
        ("PEQUI, I", 2018, 1),
        ("PEQUI, I", 2019, 1),
        ("UMBU, Y", 2019, 1),
    ]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("reference_year", 2020),
        ("years_since_doctorate", 20),
        ("awards_last5", 1),
        ("postdoc_supervisions_last5", 2),
        ("editorial_boards_last5", 1),
        ("editorial_boards_prior5", 1),
        ("editorial_boards_earlier", 0),
        ("international_events_last5", 1),
        ("national_events_last5", 0),
        ("patents_abroad_last5", 1),
        ("first_author_publications_last5", 1),
        ("conference_journal_ratio_last5", 1),
        ("conference_journal_ratio_prior5", 0),
        ("yearly_publications_last5", 2 / 5),
        ("yearly_publications_earlier", 2 / 6),
        ("yearly_coauthors_last5", 3 / 5),
        ("repeated_coauthorship_last5", 3 / 2),
        ("technologies_abroad_last5", 0),
        ("citations_last5", None),
    ],
)
def test_features_of_the_reference_year(ask, column, value):
    assert ask(f"select {column} from award_features where level = '1A'") == [(value,)]


def test_what_a_page_cannot_show_is_null(ask):
    sql = "select technologies_abroad_last5, awards_last5 from award_features"
    sql += " where name = 'JOAO SABIA'"
    assert ask(sql) == [(None, 0)]


def test_a_cv_older_than_the_reference_year_is_marked(ask):
    assert ask("select name from award_features where is_cv_stale") == [("Inês Murici",)]


def test_every_mart_and_column_is_described(ask):
    assert (
        ask("select count(*) from duckdb_columns() where table_name = 'award_features'")[0][0] > 133
    )
    for catalogue in ("duckdb_columns()", "duckdb_tables()"):
        where = "schema_name = 'main' and not internal and coalesce(comment, '') = ''"
        assert ask(f"from {catalogue} where {where}") == []
