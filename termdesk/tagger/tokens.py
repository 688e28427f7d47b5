"""Splits text into words and punctuation, by the rules that the tagger was trained with."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from termdesk.arrays import Ints, numbered, spread
from termdesk.tagger.rules import REMEMBERED, rules

# The treebank has almost no accents, so the tagger would take "Ångström" for a symbol.
_UNACCENTED = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x180)}
_RUNS = re.compile(r"\s+|\S+")
_STOPPED_WORD = re.compile(r"[A-Za-z]+[a-z][,.;:?]")


class Tokens(NamedTuple):
    spellings: list[str]  # Each distinct token.
    spelling: Ints
    start: Ints
    end: Ints


def tokenise(text: str) -> Tokens:
    chunks, chunk = numbered(text.split(" "))
    split = [_split_chunk(written) for written in chunks]
    spellings, spelling = numbered(chain.from_iterable(split))
    sizes = np.array([len(tokens) for tokens in split])
    at, owner = spread((np.cumsum(sizes) - sizes)[chunk], sizes[chunk])
    lengths = np.array([len(token) for token in spellings], np.int64)[spelling[at]]
    end = np.cumsum(lengths) + owner  # One space comes before each chunk but the first.
    return Tokens(spellings, spelling[at], end - lengths, end)


def as_trained(word: str) -> str:
    return word if word.isascii() else word.translate(_UNACCENTED)


@lru_cache(REMEMBERED)
def _split_chunk(chunk: str) -> list[str]:
    if special := rules().special.get(chunk):
        return special
    # Nearly every chunk is of these two kinds, and the rules are slow to say so.
    if chunk.isascii() and chunk.isalpha():
        return [chunk]
    if _STOPPED_WORD.fullmatch(chunk):
        return [*_split_chunk(chunk[:-1]), chunk[-1]]
    tokens, done = [], 0
    for run in _RUNS.findall(as_trained(chunk)):
        for token in _rejoined(_without_affixes(run)):
            tokens.append(chunk[done : (done := done + len(token))])
    return tokens


def _without_affixes(text: str) -> list[str]:
    special, (prefix, suffix, _, _) = rules().special, _expressions()
    before: list[str] = []
    after: list[str] = []
    while text and text not in special:
        head = found[0] if (found := prefix.match(text)) else ""
        rest = text[len(head) :]
        tail = found[0] if rest not in special and (found := suffix.search(rest)) else ""
        if not (head or tail):
            break
        if text.removesuffix(tail) in special:
            head = ""
        before.append(head)
        after.append(tail)
        text = text[len(head) : len(text) - len(tail)]
    return list(filter(None, [*before, *_at_infixes(text), *reversed(after)]))


def _at_infixes(text: str) -> Iterator[str]:
    _, _, infix, address = _expressions()
    if text in rules().special or address.match(text):
        yield from rules().special.get(text, [text])
        return
    done = 0
    for found in infix.finditer(text):
        if found.start():
            yield from (text[done : found.start()], found[0])
            done = found.end()
    yield text[done:]


def _rejoined(tokens: list[str]) -> Iterator[str]:
    """A special case that was split inside a chunk, as "etc." is in "and/etc."."""
    special, at = rules().special, 0
    while at < len(tokens):
        if at + 1 < len(tokens) and (both := special.get(tokens[at] + tokens[at + 1])):
            yield from both
            at += 2
        else:
            yield tokens[at]
            at += 1


@cache
def _expressions() -> list[re.Pattern[str]]:
    found = rules()
    return [re.compile(x) for x in (found.prefix, found.suffix, found.infix, found.address)]
