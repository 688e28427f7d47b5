"""Acronyms, and what the text says that they stand for."""

from dataclasses import dataclass
from typing import NamedTuple

from termdesk.domain.document import Place
from termdesk.domain.term import Occurrence


class Expansion(NamedTuple):
    """One place that spells an acronym out beside it."""

    long: str
    long_place: Occurrence
    short_place: Occurrence
    listed: bool = False  # An entry in a list of acronyms or a glossary, not running text.
    loose: bool = False  # The letters fit poorly, so `long` may be a description or cut short.


@dataclass(frozen=True, slots=True)
class Acronym:
    short: str  # In the singular.
    uses: tuple[Occurrence, ...]  # In reading order, those in its expansions included.
    expansions: tuple[Expansion, ...]


class Spelling(NamedTuple):
    """An acronym and its long form as one place has them."""

    short: str
    long: str | None  # None at the first use of an acronym that is never defined.
    place: Place


@dataclass(frozen=True, slots=True)
class AcronymRow:
    """One meaning of an acronym, as the table of acronyms gives it."""

    short: str
    long: str | None
    count: int | None  # Of all its meanings. None for a letter or a word, which cannot be counted.
    where: str  # The first definition, or else the first use.
    spellings: tuple[Spelling, ...]  # In reading order.
