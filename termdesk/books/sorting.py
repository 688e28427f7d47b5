"""Alphabetical order, under the Unicode Collation Algorithm and the Chicago Manual's rules."""

import re
import unicodedata
from functools import cache, lru_cache
from string import ascii_uppercase

from pyuca import Collator

from termdesk.domain.index import Order

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
# Sorting pauses here, so "New, Arthur" comes before "New Deal".
_PAUSE = re.compile(r", | \(|: ")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_LEADING = re.compile(r"(?:(?:an?|the|and|as|at|by|for|from|in|into|of|on|to|with) )+(?=.)")
_REMEMBERED = 50_000
SYMBOLS = "Symbols and numbers"

SortKey = tuple[bool, tuple[tuple[int, ...], ...], tuple[int, ...], str]


@cache
def _collator() -> Collator:
    return Collator()


@lru_cache(_REMEMBERED)
def sort_key(heading: str, order: Order = Order.WORD_BY_WORD, is_subentry: bool = False) -> SortKey:
    """A subentry's opening preposition or article does not count."""
    leading = _LEADING.match(heading) if is_subentry else None
    text = heading[leading.end() :] if leading else heading
    gap = " " if order is Order.WORD_BY_WORD else ""
    parts = [_plain(part, gap) for part in _PAUSE.split(_THOUSANDS.sub("", text))]
    letters = tuple(tuple(w for sign in part for w in _weights(sign)[0]) for part in parts)
    accents_and_case = tuple(w for part in parts for sign in part for w in _weights(sign)[1])
    return letter(text) != SYMBOLS, letters, accents_and_case, heading


@lru_cache(_REMEMBERED)
def letter(heading: str) -> str:
    word = _WORD.search(_PAUSE.split(heading, 1)[0])
    initial = unicodedata.normalize("NFKD", word[0])[0] if word else ""
    return _filed_under(initial) if initial.isalpha() else SYMBOLS


def _plain(part: str, gap: str) -> str:
    """Numbers sort by value, and symbols only where there is nothing else."""
    words = gap.join(_WORD.findall(unicodedata.normalize("NFC", part)))
    return re.sub(r"\d+", lambda number: number[0].zfill(12), re.sub("['’]", "", words)) or part


@cache
def _weights(sign: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those of the letter, and those that only settle a tie. A heading at a time is too slow."""
    key = _collator().sort_key(sign)
    return key[: key.index(0)], key[key.index(0) + 1 :]


@cache
def _filed_under(initial: str) -> str:
    """Ø and Æ have no accent to drop, but are sorted among O and A."""
    weight = _weights(initial)[0][:1]
    alike = (plain for plain in ascii_uppercase if _weights(plain)[0] == weight)
    return next(alike, initial.upper())
