"""Comparing names whatever their case, accents and punctuation."""

import re
import unicodedata

_NOT_A_WORD = re.compile(r"[^a-z0-9]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """'  Ciência da_Computação' becomes 'ciencia da computacao'."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _NOT_A_WORD.sub(" ", plain.lower()).strip()
