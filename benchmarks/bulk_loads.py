"""Loading synthetic payment files and a synthetic snapshot, against bare DuckDB scans."""

from pathlib import Path
from statistics import median

import duckdb
from common import bare_scan, pqwh, print_rows, scratch_database, sql

from pqwh.demo import openalex_files
from pqwh.demo.files import write_inputs, write_part
from pqwh.demo.world import make_world
from pqwh.ingest.openalex.shapes import WORK

PAYMENT_YEARS, ROWS_PER_YEAR = range(2005, 2025), 150_000
SNAPSHOT_PARTS, WORKS_PER_PART = 8, 50_000
TURNS = 5


def write_payments(folder: Path) -> None:
    """27 columns, as in the recent layouts. One row in ten is a productivity grant."""
    unread = ", ".join(f"'Texto da coluna ' || i % 97 as OUTRA_{n}" for n in range(16))
    for year in PAYMENT_YEARS:
        duckdb.execute(f"""copy (
            select {year} as ANO_REFERENCIA, i || '/{year - 1}-0' as PROCESSO,
                '01/03/{year}' as DATA_INICIO_PROCESSO,
                'José Açaí ' || md5(i::text)[:12] as BENEFICIARIO,
                if(i % 10 = 0, 'PQ - Produtividade em Pesquisa', 'IC - Iniciação Científica')
                    as MODALIDADE,
                if(i % 10 = 0, '2', '') as CATEGORIA_NIVEL, 'Área ' || i % 80 as AREA,
                'Universidade ' || i % 400 as INSTITUICAO_DESTINO, 'SP' as SIGLA_UF_DESTINO,
                md5(i::text) || ' título do projeto' as TITULO_PROJETO,
                'R$ 3.200,00' as VALOR_PAGO, {unread}
            from range({ROWS_PER_YEAR}) as rows (i)
        ) to '{folder}/{year}.csv' (delimiter ';')""")


def write_strangers(snapshot: Path, templates: list[dict]) -> None:
    """Works that no CV lists, each with 20 references and an abstract."""
    abstract = {f"word{n}": [n, n + 50] for n in range(80)}
    for part in range(SNAPSHOT_PARTS):
        numbers = range(10**9 + part * WORKS_PER_PART, 10**9 + (part + 1) * WORKS_PER_PART)
        works = (
            templates[n % len(templates)]
            | {"id": f"https://openalex.org/W{n}", "doi": f"https://doi.org/10.5555/other.{n}"}
            | {
                "title": f"Study {n} of an unrelated matter, part {n}",
                "abstract_inverted_index": abstract,
            }
            | {"referenced_works": [f"https://openalex.org/W{n * 31 + k}" for k in range(20)]}
            for n in numbers
        )
        write_part(snapshot, "works", 2 + part, works)


def compare(name: str, database: Path, scan: str, *command: object) -> list[object]:
    """The median of several turns, each of which starts from the same warehouse."""
    before, turns = database.read_bytes(), []
    for _ in range(TURNS):
        database.write_bytes(before)
        turns.append((bare_scan(scan)[0], *pqwh(database, "ingest", *command)))
    bare, seconds, megabytes = map(median, zip(*turns, strict=True))
    return [
        name,
        f"{bare:.1f} s",
        f"{seconds:.1f} s",
        f"{seconds / bare:.1f}x",
        f"{megabytes:.0f} MB",
    ]


def main() -> None:
    with scratch_database() as database:
        folder, world = database.parent, make_world(200, seed=0)
        (folder / "payments").mkdir()
        write_payments(folder / "payments")
        write_inputs(world, folder)
        write_strangers(folder / "openalex", list(openalex_files.works(world)))
        pqwh(database, "ingest", "lattes", folder / "lattes")
        # Counting each column makes DuckDB read it, and keeps nothing.
        payments = f"select count(columns(*)) from read_csv('{folder}/payments/*.csv')"
        kinds = ", ".join(f"{name}: '{kind}'" for name, kind in WORK.items())
        works = f"""select count(columns(*)) from read_json('{folder}/openalex/works/*/*.gz',
            columns = {{{kinds}}}, hive_partitioning = false)"""
        rows = [
            compare("3 million payment rows", database, payments, "cnpq", folder / "payments"),
            compare("Snapshot of 400,000 works", database, works, "openalex", folder / "openalex"),
        ]
        assert sql(database, "select count(*) from raw.cnpq_payments") == [(300_000,)]
    print_rows(["Input (synthetic)", "Bare scan", "pqwh ingest", "Ratio", "Peak memory"], rows)


if __name__ == "__main__":
    main()
