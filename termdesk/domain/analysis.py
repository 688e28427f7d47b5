"""What is found in a set of documents, before the writer has any say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from termdesk.domain.acronym import Acronym
from termdesk.domain.term import Purpose, Term


class Likeness(StrEnum):
    """How two names differ."""

    DIALECT = "dialect"
    TYPO = "typo"
    WORD_ORDER = "word order"
    DROPPED_WORD = "dropped word"
    DERIVATION = "derivation"
    SWAPPED_WORD = "swapped word"
    OTHER_NAME = "other name"


class Pair(NamedTuple):
    """Two terms, by key, that may name one thing. The first is the commoner."""

    usual: str
    other: str
    likeness: Likeness
    chance: float  # That an editor would want to see them.


@dataclass(frozen=True, slots=True)
class Analysis:
    terms: Sequence[Term] = ()
    acronyms: Sequence[Acronym] = ()
    pairs: Sequence[Pair] | None = None  # None if they were not looked for.
    shortened: frozenset[Purpose] = frozenset()  # The lists for which the writer wants fewer terms.
