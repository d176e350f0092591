"""Text as the sources really store it: mislabelled, escaped twice, oddly spaced."""

import html
import re
import unicodedata

from bs4.dammit import UnicodeDammit

# Values pasted into Lattes from elsewhere: UTF-8 read as Latin-1, controls, invisible marks.
_GARBLED = re.compile("[ÂÃâ][\x80-\xbfŒ-™]|[\x80-\x9f]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff"))
_ENTITY = re.compile(r"&#?\w+;")


def decode(content: bytes) -> str:
    """Declared encodings are not trusted: many files say ISO-8859-1 and hold UTF-8."""
    encodings = ["utf-8", "windows-1252", "iso-8859-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def clean(text: str) -> str:
    """One spelling for one value, whichever way it was escaped, composed or spaced."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        if _GARBLED.search(text):
            import ftfy

            text = ftfy.fix_encoding(text)
        if not text.isprintable():
            text = text.translate(_INVISIBLE)
        text = unicodedata.normalize("NFC", text)
    if "  " in text or not text.isprintable():
        return " ".join(text.split())
    return text.strip()
