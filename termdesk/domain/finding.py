"""What the checks report."""

from dataclasses import dataclass
from enum import StrEnum

from termdesk.domain.term import Occurrence


class Rule(StrEnum):
    HYPHENATION = "hyphenation"
    SPACING = "spacing"
    CAPITALS = "capitals"


class Severity(StrEnum):
    WARNING = "warning"
    DOUBTFUL = "doubtful"  # Shown only on request.


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    severity: Severity
    term: str  # The key.
    message: str
    preferred: str
    variants: tuple[str, ...]  # Every form in the group, the preferred one first.
    occurrences: tuple[Occurrence, ...]  # The places to change.

    @property
    def key(self) -> str:
        return f"{self.rule}:{self.term}"
