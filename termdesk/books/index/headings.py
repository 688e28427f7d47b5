"""Headings as paths, such as ("valves", "relief"), and as the writer types them."""

import re
from collections.abc import Iterable
from functools import cache

from termdesk.language.wording import term_key

Heading = tuple[str, ...]  # A main heading, then its subheadings.

ENTRY = "entry: "
DEEPEST = 3  # As many levels as makeindex sets.
_BELOW = ": "
_LITERAL = ":\u2060 "  # A word joiner keeps a heading's own colon from starting a subentry.
_GLOSS = re.compile(r" \((?=[^()]*[A-Z][^()]*[A-Z])[^() ]+\)$")
_SYMBOL = re.compile(r"[^\w '’,‐‑–-]|^\W")


def tidy(levels: Iterable[str]) -> Heading:
    kept = [words for level in levels if (words := " ".join(level.split()))]
    return (*kept[: DEEPEST - 1], ", ".join(kept[DEEPEST - 1 :]))[: len(kept)]


def parsed(text: str) -> Heading:
    return tidy(level.replace(_LITERAL, _BELOW) for level in text.split(_BELOW))


def written(heading: Heading) -> str:
    """The form in which decisions keep it."""
    return _BELOW.join(level.replace(_BELOW, _LITERAL) for level in heading)


def shown(heading: Heading) -> str:
    return _BELOW.join(heading)


@cache
def fold(level: str) -> str:
    """The same for "Relief valve (RV)" and "relief valves", but not for "dot" and "dot (.)"."""
    bare = _GLOSS.sub("", level)
    return bare.casefold() if _SYMBOL.search(bare) else term_key(bare) or bare


def folded(heading: Heading) -> Heading:
    return tuple(map(fold, heading))


def entry_key(heading: Heading) -> str:
    """Where decisions on an entry itself are kept. No term's key holds a colon."""
    return ENTRY + written(folded(heading))


def is_under(heading: Heading, above: Heading) -> bool:
    """Or the same."""
    return heading[: len(above)] == above
