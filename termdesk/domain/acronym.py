"""Acronyms, and what the text says that they stand for."""

from dataclasses import dataclass
from typing import NamedTuple

from termdesk.domain.term import Occurrence


class Expansion(NamedTuple):
    """One place that spells an acronym out beside it."""

    long: str
    long_place: Occurrence
    short_place: Occurrence
    listed: bool = False  # An entry in a list of acronyms or a glossary, not running text.


@dataclass(frozen=True, slots=True)
class Acronym:
    short: str  # In the singular.
    uses: tuple[Occurrence, ...]  # In reading order, those in its expansions included.
    expansions: tuple[Expansion, ...]
