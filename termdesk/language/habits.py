"""Tells a listed name's own capitals from those that its list gives to everything."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from termdesk.domain.termbase import Concept
from termdesk.language.dictionary import is_ordinary, usage
from termdesk.language.listed_names import is_acronym, without_aside

_WORD = re.compile(r"[^\W_]+")
_HABIT, _HALF_A_HABIT = 0.9, 0.5  # Shares of a list's plain names that start with a capital.
_SHOUTING = 0.3  # The share that is wholly in capitals.
LONGEST_ACRONYM = 5  # That could be taken for an ordinary word.


class Capitals(Enum):
    """How far a name's initial capitals, or its lack of them, can be believed."""

    HABIT = auto()  # Not at all.
    UNSURE = auto()  # If the document mostly agrees: "Windows".
    LIKELY = auto()  # Unless the document mostly disagrees.
    OWN = auto()


class _Kind(Enum):
    LOWER = auto()  # relief valve
    ORDINARY = auto()  # Relief Valve
    UNKNOWN = auto()  # Kubernetes
    COINED = auto()  # FlowKit Server
    SHOUTED = auto()  # RELIEF VALVE
    ACRONYM = auto()


class Habits:
    """How each list uses capitals."""

    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._kinds: dict[str, Counter[_Kind]] = defaultdict(Counter)
        for concept in concepts:
            for name in (*concept.allowed, *concept.deprecated * (not concept.match_case)):
                kind = _kind(without_aside(name)[0])
                # What has a definition is in a glossary, where a rare word is no sign of a name.
                defined = kind is _Kind.UNKNOWN and concept.definition
                self._kinds[concept.origin][_Kind.ORDINARY if defined else kind] += 1

    def judge(self, name: str, concept: Concept) -> tuple[str, Capitals]:
        """The name, in lower case if the whole list shouts, and what its capitals are worth."""
        kinds, kind = self._kinds[concept.origin], _kind(name)
        worded = kinds.total() - kinds[_Kind.ACRONYM]
        if name.isupper() and kinds[_Kind.SHOUTED] > _SHOUTING * worded:
            calm = _WORD.sub(lambda w: w[0].lower() if _is_shouted(w[0]) else w[0], name)
            return calm, Capitals.HABIT
        if name.islower():
            return name, Capitals.LIKELY if kinds[_Kind.LOWER] == kinds.total() else Capitals.OWN
        if lowered(name) == name:
            return name, Capitals.OWN
        capitalised = kinds[_Kind.ORDINARY] + kinds[_Kind.UNKNOWN]
        share = capitalised / max(capitalised + kinds[_Kind.LOWER], 1)
        of_names = kinds[_Kind.ORDINARY] < max(kinds[_Kind.UNKNOWN] + kinds[_Kind.COINED], 1)
        if share >= _HABIT and not of_names:
            return name, Capitals.UNSURE if kind is _Kind.COINED else Capitals.HABIT
        if kind is _Kind.COINED or (kind is _Kind.UNKNOWN and share <= _HALF_A_HABIT):
            return name, Capitals.OWN
        telling = kind is _Kind.UNKNOWN or not is_plain(name)
        sure = telling and (of_names or share <= _HALF_A_HABIT)
        return name, Capitals.LIKELY if sure else Capitals.UNSURE


def is_plain(word: str) -> bool:
    """No capital but its first letter, which any word may have."""
    return word[1:] == word[1:].lower()


def lowered(name: str) -> str:
    """Without its initial capitals, but for those of acronyms, coined names and lone letters."""
    return _WORD.sub(lambda w: w[0].lower() if w[0][1:] and is_plain(w[0]) else w[0], name)


def _is_shouted(word: str) -> bool:
    return len(word) > LONGEST_ACRONYM or is_ordinary(word.lower())


def _kind(name: str) -> _Kind:
    if name.islower():
        return _Kind.LOWER
    words = _WORD.findall(name)
    if name.isupper():
        long = len(name) > LONGEST_ACRONYM and all(is_ordinary(word.lower()) for word in words)
        return _Kind.SHOUTED if long else _Kind.ACRONYM
    if any(not is_plain(word) and not is_acronym(word) for word in words):
        return _Kind.COINED
    plain = [word for word in words if word.isalpha() and is_plain(word) and word[1:]]
    if not plain or plain[0].islower():
        return _Kind.LOWER if plain and name[0].islower() else _Kind.ACRONYM
    return _Kind.ORDINARY if all(_is_english(word.lower()) for word in plain) else _Kind.UNKNOWN


@cache
def _is_english(word: str) -> bool:
    """In the dictionary, or two such words run together: "allowlist"."""
    halves = ((word[:at], word[at:]) for at in range(3, min(len(word) - 2, 15)))
    return is_ordinary(word) or any(any(usage(one)) and any(usage(two)) for one, two in halves)
