"""One acronym that is spelt out in different ways."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import fuzz

from termdesk.checks.acronyms.reporting import finding, name
from termdesk.checks.acronyms.setting import Setting
from termdesk.domain.acronym import Acronym, Expansion
from termdesk.domain.finding import Finding, Rule
from termdesk.language.wording import singular, term_key

Meaning = list[Expansion]  # In reading order.

_MOST_MEANINGS = 5
_LINKS = re.compile(r"\b(?:of|for|the|and)\b|&")
_WORD = re.compile(r"\w+")
_SHORTENED = re.compile(r"\b[A-Z](?:[A-Z]|\. )")
_ALIKE, _SLIP = 62, 85  # Out of 100: two long forms may be one name, or plainly are.
_NEAR = 30_000  # Characters, or about ten pages.


def meanings_of(acronym: Acronym) -> list[Meaning]:
    """Commonest first. Number, capitals, hyphens or a last word left off make no new meaning."""
    keys = [term_key(_LINKS.sub("", expansion.long.lower())) for expansion in acronym.expansions]
    shortest: dict[str, str] = {}
    root = None
    for key in sorted(set(keys)):
        shortest[key] = root = root if root and key.startswith(root) else key
    meanings: dict[str, Meaning] = defaultdict(list)
    for key, expansion in zip(keys, acronym.expansions, strict=True):
        meanings[shortest[key]].append(expansion)
    return sorted(meanings.values(), key=lambda meaning: -len(meaning))


def two_meanings(acronym: Acronym, meanings: list[Meaning], setting: Setting) -> Finding | None:
    # "Cyclic AMP" is only "cyclic adenosine monophosphate" half spelt out.
    whole = [m for m in meanings if m[0].long.isupper() or not _SHORTENED.search(m[0].long)]
    whole = [m for m in whole if not all(e.loose for e in m)][:_MOST_MEANINGS]
    if len(whole) < 2:
        return None
    usual, *others = whole
    ways = [f"“{meaning[0].long}” ({setting.where(meaning[0].long_place)})" for meaning in whole]
    listing = f"{', '.join(ways[:-1])} and {ways[-1]}"
    places = [expansion.long_place for meaning in others for expansion in meaning]
    likeness = min(fuzz.ratio(usual[0].long.lower(), m[0].long.lower()) for m in others)
    if likeness >= _ALIKE:
        message = f"“{acronym.short}” is spelt out in different ways: {listing}."
        # With one of each, nothing says which is right.
        is_slip = likeness >= _SLIP and len(usual) > len(others[0])
        preferred = usual[0].long if is_slip else None
        confidence = 0.9 if len(acronym.short) > 2 or _are_near(whole, setting) else 0.6
    else:
        message, preferred = f"“{acronym.short}” stands for different things: {listing}.", None
        confidence = 0.88 if _are_near(whole, setting) else 0.72 if len(acronym.short) > 2 else 0.55
    if len({_spelling_words(acronym.short, meaning[0].long) for meaning in whole}) == 1:
        confidence = min(confidence, 0.6)
    found = finding(Rule.AMBIGUOUS_ACRONYM, acronym, message, places, confidence)
    names = tuple(name(m[0].long, (expansion.long_place for expansion in m)) for m in whole)
    return replace(found, names=names, preferred=preferred)


def _spelling_words(short: str, long: str) -> tuple[str, ...]:
    """Without the words that give no letter, such as "parts of"."""
    words = _WORD.findall(_LINKS.sub("", long.lower()))
    return tuple(singular(word) for word in words if word[0] in short.lower())


def _are_near(meanings: list[Meaning], setting: Setting) -> bool:
    offsets = sorted(
        (setting.offset(expansion.long_place), number)
        for number, meaning in enumerate(meanings)
        for expansion in meaning
    )
    near = (b[0] - a[0] < _NEAR for a, b in pairwise(offsets) if a[1] != b[1])
    return not setting.is_long or any(near)
