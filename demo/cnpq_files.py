"""The synthetic grants as CNPq publishes them: the holders' page and yearly payment files."""

import csv
import io
from collections.abc import Sequence
from html import escape

from pqwh.demo.vocabulary import INSTITUTIONS
from pqwh.demo.world import AREA, LAST_YEAR, Researcher

_HEADER_UNTIL_2021 = """Ano Referência;Processo;Beneficiário;Linha de Fomento;Modalidade;\
Categoria/Nível;Área;Instituição Destino;Sigla Instituição Destino;Sigla UF Destino;Valor Pago"""
_HEADER_FROM_2022 = """ANO_REFERENCIA;PROCESSO;BENEFICIARIO;LINHA_FOMENTO;MODALIDADE;\
CATEGORIA_NIVEL;AREA;INSTITUICAO_DESTINO;SIGLA_INSTITUICAO_DESTINO;SIGLA_UF_DESTINO;VALOR_PAGO;\
DATA_INICIO_PROCESSO;DATA_TERMINO_PROCESSO;NU_CPF"""
_STATES = dict(zip(INSTITUTIONS, ["GO", "RS", "BA", "SP", "PE", "DF", "MG", "PA"], strict=True))


def holders_page(world: Sequence[Researcher]) -> bytes:
    header = (
        '<tr><td rowspan="2">Nome</td><td rowspan="2">Nível</td><td colspan="2">Vigência</td>'
        '<td rowspan="2">Instituição</td><td rowspan="2">Situação</td></tr>'
        "<tr><td>Início</td><td>Término</td></tr>"
    )
    rows = [
        [
            person.name,
            f"PQ-{grant.level}",
            f"01/03/{grant.start}",
            f"28/02/{grant.end}",
            person.institution,
            "Em folha de pagamento",
        ]
        for person in world
        for grant in person.grants
        if grant.end > LAST_YEAR
    ]
    body = "".join(f"<tr>{''.join(f'<td>{escape(c)}</td>' for c in row)}</tr>" for row in rows)
    page = f'<strong>Bolsas em Curso</strong><a name="area">{AREA}</a><table>{header}{body}</table>'
    return f"<html><body>{page}</body></html>".encode("iso-8859-1")


def payments_csv(world: Sequence[Researcher], year: int) -> bytes:
    """Early files use commas and Latin-1 and have no dates. Later ones have a title and a CPF."""
    is_recent = year >= 2022
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if is_recent else ",")
    if is_recent:
        writer.writerows([["Bolsas e auxílios pagos (dados sintéticos)"], []])
    writer.writerow((_HEADER_FROM_2022 if is_recent else _HEADER_UNTIL_2021).split(";"))
    for person in world:
        place = [INSTITUTIONS[person.institution], person.institution, _STATES[person.institution]]
        for grant in (each for each in person.grants if each.start <= year <= each.end):
            row = [year, grant.process, person.name.upper() if is_recent else person.name]
            row += ["Bolsas de Produtividade", "PQ - Produtividade em Pesquisa", grant.level, AREA]
            dates = [f"01/03/{grant.start}", f"28/02/{grant.end}", "***.000.000-**"]
            writer.writerow([*row, *place, "R$ 13.200,00", *(dates if is_recent else [])])
    return text.getvalue().encode("utf-8-sig" if is_recent else "iso-8859-1")
