"""Modalities and levels, however a list spells them."""

import re

from pqwh.warehouse.names import fold
from pqwh.warehouse.seed_tables import read_seed

PRODUCTIVITY_MODALITIES = ("PQ", "DT")
LEVEL_CODES = [row["code"] for row in read_seed("levels")]

_LEVEL = re.compile(r"(PQ|DT)?(?:NIVEL|CATEGORIA)?(.*)")
_NO_LEVEL = {"", "NA", "ND", "NULL", "NAN", "NONE"}


def modality(text: str) -> str:
    """'PQ - Produtividade em Pesquisa', 'PQ -' and 'Produtividade em Pesquisa' are all PQ."""
    words = fold(text)
    if words.startswith(("produtividade em pesquisa", "bolsa de produtividade em pesquisa")):
        return "PQ"
    if words.startswith(("produtividade desen", "produtividade em desen")):
        return "DT"
    return words.partition(" ")[0].upper()


def split_level(text: str) -> tuple[str | None, str | None]:
    """'PQ-1A' is ('PQ', '1A'), and 'Nível 2' is (None, '2'). The code may be an unknown one."""
    found = _LEVEL.match(fold(text).upper().replace(" ", ""))
    assert found is not None
    code = "SR" if found[2] == "SENIOR" else found[2]
    return found[1], None if code in _NO_LEVEL else code
