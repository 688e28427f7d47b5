"""Passages as one run of tagged words. Punctuation counts as words; "fail-safe" is one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from termdesk.arrays import Ints
from termdesk.tagger.network import tag_tokens
from termdesk.tagger.rules import COMPOUND, tag_names
from termdesk.tagger.tokens import Tokens, tokenise

_HYPHENS = ("-", "‐", "‑", "–")


class Words(NamedTuple):
    """Arrays have one item a word. Offsets count as if a space divided the passages."""

    spellings: list[str]
    spelling: Ints
    tag: Ints
    start: Ints
    end: Ints
    passage: Ints


def tagged_words(
    passages: Sequence[str], progress: Callable[[float], None] = lambda _: None
) -> Words:
    text, names = " ".join(passages), tag_names()
    written, spelling, start, end = tokens = tokenise(text)
    passage = np.searchsorted(np.cumsum([len(one) + 1 for one in passages]), start, "right")
    tag = tag_tokens(written, spelling, passage, progress)

    first, last = _hyphenated(tokens)
    spelling, tag, start, end = spelling[first], tag[last], start[first], end[last]
    joined = np.flatnonzero(last > first)
    spelling[joined] = len(written) + np.arange(len(joined))
    written += [text[start[word] : end[word]] for word in joined]
    nouns = np.array([name.startswith(("NOUN", "PROPN", "NUM")) for name in names])
    tag[joined[~nouns[tag[joined]]]] = names.index(COMPOUND)

    # Greek letters are words too: "α helix".
    letters = np.array([word.isalpha() for word in written])[spelling]
    tag[letters & np.isin(tag, [names.index("PUNCT"), names.index("SYM")])] = names.index("X")
    return Words(written, spelling, tag, start, end, passage[first])


def _hyphenated(tokens: Tokens) -> tuple[Ints, Ints]:
    """The first and last token of each word."""
    written, spelling, start, end = tokens
    hyphen = np.array([word in _HYPHENS for word in written])[spelling]
    solid = np.array([word[0].isalnum() and word[-1].isalnum() for word in written])[spelling]
    touching = start == np.roll(end, 1)
    link = hyphen & touching & np.roll(touching & solid, -1) & np.roll(solid, 1)
    first = np.flatnonzero(~(link | np.roll(link, 1)))
    return first, np.append(first[1:], len(start)) - 1
