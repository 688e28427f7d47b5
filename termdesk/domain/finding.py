"""What the checks report."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from termdesk.domain.term import Occurrence


class Rule(StrEnum):
    LISTED = "term-list"
    CHOSEN = "chosen-name"
    HYPHENATION = "hyphenation"
    SPACING = "spacing"
    CAPITALS = "capitals"
    ACCENTS = "accents"
    PLURALS = "plurals"
    DIALECT = "british-american"
    TYPO = "typo"
    WORD_ORDER = "word-order"
    DROPPED_WORD = "dropped-word"
    DERIVATION = "derivation"
    SYNONYM = "synonym"
    UNDEFINED_ACRONYM = "acronym-undefined"
    EARLY_ACRONYM = "acronym-used-early"
    REDEFINED_ACRONYM = "acronym-defined-twice"
    AMBIGUOUS_ACRONYM = "acronym-two-meanings"
    UNUSED_ACRONYM = "acronym-unused"
    RESPELT_ACRONYM = "acronym-spelt-out-again"


class Severity(StrEnum):
    ERROR = "error"  # Against the writer's own list or decisions, so it is no guess.
    WARNING = "warning"
    DOUBTFUL = "doubtful"  # Shown only on request.


class Name(NamedTuple):
    """One of the names in a group, or one way of writing it."""

    wording: str
    key: str
    uses: tuple[Occurrence, ...]  # In reading order. A listed name may have none.


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    severity: Severity
    message: str
    names: tuple[Name, ...]  # Never empty. A preferred name comes first.
    preferred: str | None  # None where no one wording would mend it.
    occurrences: tuple[Occurrence, ...]  # The places to change, in reading order.
    confidence: float = 1.0

    @property
    def key(self) -> str:
        return f"{self.rule}:{'|'.join(sorted({name.key for name in self.names}))}"
