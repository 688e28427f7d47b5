"""Words cut back far enough for "automated testing" to meet "test automation"."""

import re
from functools import cache

from termdesk.language.dialects import american
from termdesk.language.dictionary import function_words
from termdesk.language.english import zipf
from termdesk.language.masking import MASK
from termdesk.language.wording import stems

_ENDING = re.compile(
    r"(?:ification|ifi(?:ed|able|er)|ify(?:ing)?|iz(?:ation|ing|ed|e)|at(?:ion|ing|ed|e|ive|ic)|"
    r"[ai]bility|[ai]ble|ment|[ae]nce|[ae]nt|ing|ion|ity|ive|al|ied|ed|ly|y|e)$"
)
_DOUBLED = re.compile(r"([^lsz])\1$")
_SHORTEST = 4
_IN_EVERY_REQUIREMENT = frozenset(
    ("contractor", "offeror", "vendor", "government", "required", "include", "including", "provide")
)


def words_of(text: str) -> list[str]:
    """Singular and in lower case. A hyphen divides words."""
    return [stem.lower() for word in text.replace(MASK, " ").split() for stem in stems(word)]


@cache
def root(word: str) -> str:
    word = american(word)
    for _ in range(2):
        if ending := _ENDING.search(word, _SHORTEST):
            word = word[: ending.start()]
    return _DOUBLED.sub(r"\1", word)


def telling_roots(text: str) -> dict[str, float]:
    """The roots of the words that say what a text is about, each with a weight of up to 1."""
    return dict(filter(None, map(_telling, words_of(text))))


@cache
def _telling(word: str) -> tuple[str, float] | None:
    if word in function_words() or word in _IN_EVERY_REQUIREMENT or len(word) == 1:
        return None
    return root(word), min(max((7 - zipf(word)) / 3, 0.3), 1)
