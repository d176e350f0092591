"""Spotting the productivity grant where owners list it as a project, a post or an award.

It is the label of the audit, so it must not be counted among the features.
"""

import re

from pqwh.warehouse.names import fold

_SPELLED_OUT = (
    r"\bbols(?:as?|istas?) (?:\w+ ){0,3}produtividade"
    r"|\bprodutividade (?:\w+ ){0,2}(?:pesquisa|cnpq|pq|nivel|desenvolvimento tecnologico)\b"
    r"|\b(?:projeto de|cnpq|pesquisador\w? (?:de|em)) produtividade\b"
    r"|\bresearch productivity (?:grant|fellow|scholar|award)"
    r"|\bproductivity (?:in research|research|grant|fellow|scholar)"
)
_IN_TITLE = re.compile(
    _SPELLED_OUT
    + r"|\bpq(?:1[a-d]?|2|sr|20\d\d)?\b"
    + r"|\b(?:bolsista|pesquisadora?|researcher|fellow)(?: \w+){0,3} (?:1 ?[a-d]|i [a-d])\b"
    + r"|\b(?:bols\w+|pesquisadora?|researcher|fellow\w*)\b.{0,50}\b(?:nivel|level) [12]"
    + r"(?=.*cnpq)"
)
_IN_DESCRIPTION = re.compile(_SPELLED_OUT + r"|\b(?:bolsa|cnpq|edital|chamada|projeto) pq\b")
# Descriptions that say it later are mostly boasting of the team's grant holders.
_OPENING_CHARACTERS = 200
_HINTS = ("pq", "tivi", "bols", "pesquisador", "researcher", "fellow")
_CNPQ = re.compile(r"\bcnpq\b|conselho nacional de desenvolvimento cientifico")


def is_pq_grant(title: str, description: str = "") -> bool:
    lowered = title.lower()
    if any(hint in lowered for hint in _HINTS) and _IN_TITLE.search(fold(title)):
        return True
    opening = description[:_OPENING_CHARACTERS].lower()
    hinted = "pq" in opening or "tivi" in opening
    return hinted and _IN_DESCRIPTION.search(fold(opening)) is not None


def is_own_cnpq_scholarship(funding: list[tuple[str, bool]], is_coordinator: bool) -> bool:
    """Whether the owner leads a project whose only funding is a CNPq scholarship.

    `funding` has each funder's name and whether it gave a scholarship. Most owners enter the
    grant's project this way, without naming the grant.
    """
    return is_coordinator and all(
        is_scholarship and _CNPQ.search(fold(funder)) for funder, is_scholarship in funding
    )
