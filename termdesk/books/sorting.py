"""Alphabetical order, word by word, under the Unicode Collation Algorithm."""

import re
import unicodedata
from functools import cache
from string import ascii_uppercase

from pyuca import Collator

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
SYMBOLS = "Symbols and numbers"


@cache
def _collator() -> Collator:
    return Collator()


def sort_key(heading: str) -> tuple[bool, tuple[int, ...], str]:
    words = " ".join(_WORD.findall(heading))
    padded = re.sub(r"\d+", lambda number: number[0].zfill(12), re.sub("['’]", "", words))
    return letter(heading) != SYMBOLS, _collator().sort_key(padded), heading


def letter(heading: str) -> str:
    word = _WORD.search(heading)
    initial = unicodedata.normalize("NFKD", word[0])[0] if word else ""
    return _filed_under(initial) if initial.isalpha() else SYMBOLS


@cache
def _filed_under(initial: str) -> str:
    """Ø and Æ have no accent to drop, but are sorted among O and A."""
    weight = _collator().sort_key(initial)[0]
    alike = (plain for plain in ascii_uppercase if _collator().sort_key(plain)[0] == weight)
    return next(alike, initial.upper())
