"""Which words are ordinary English, and what parts of speech they can be."""

import re
from functools import cache
from typing import NamedTuple

from termdesk.bundled import RESOURCES
from termdesk.language import english
from termdesk.language.inflection import word_set
from termdesk.language.wording import singular

PREPOSITIONS = word_set(
    "about across after against along around at away back before between by down for from in "
    "into of off on onto out over per through to toward towards under up via with within"
)
DETERMINERS = word_set("a an the each every any another no its your their our my his")
MODALS = word_set("can cannot could may might must shall should will would please")


class Usage(NamedTuple):
    """Ninths of a word's uses, rounded up. All are 0 for a word that is not known."""

    noun: int
    verb: int
    other: int


@cache
def usage(word: str) -> Usage:
    words = english.table("dictionary.tsv")
    shares = words.get(word, "000")
    return Usage(*map(int, words.get(singular(word), shares) if shares == "000" else shares))


@cache
def function_words() -> frozenset[str]:
    listed = english.entries(RESOURCES / "wordlists" / "stop-words.txt")
    return frozenset(word for word in listed if word[1:]) | PREPOSITIONS | DETERMINERS | MODALS


def is_ordinary(word: str) -> bool:
    """Whether a dictionary has this lower-case word without capitals."""
    words = english.table("dictionary.tsv")
    return word in words or singular(word) in words or word in function_words()


def is_proper(word: str) -> bool:
    """Whether it is a well-known name, as written: "Chris"."""
    return word.istitle() and word in english.table("dictionary.tsv")


def verb_forms(verb: str) -> set[str]:
    """The past and the participles. A few are no words, which does no harm to a search."""
    stem = re.sub("(?<![eoy])e$", "", verb)
    past = re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e")
    irregular = set(english.table("verbs.tsv").get(verb, "").split())
    if f"{verb}{verb[-1]}ing" in irregular:  # "Stripped" is of strip, and "striped" is not.
        return irregular
    doubled = set() if usage(verb).verb else {f"{verb}{verb[-1]}ed", f"{verb}{verb[-1]}ing"}
    return {f"{past}ed", f"{stem}ing", *doubled, *irregular}
