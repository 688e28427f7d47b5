"""What the acronym findings have in common."""

from collections.abc import Iterable

from termdesk.domain.acronym import Acronym
from termdesk.domain.finding import Finding, Name, Rule, Severity
from termdesk.domain.term import Occurrence
from termdesk.language.wording import term_key

SHOWN = 0.7  # The least confidence in the default view.


def name(wording: str, uses: Iterable[Occurrence]) -> Name:
    return Name(wording, term_key(wording), tuple(uses))


def finding(
    rule: Rule, acronym: Acronym, message: str, places: Iterable[Occurrence], confidence: float
) -> Finding:
    confidence = round(min(max(confidence, 0.05), 0.95), 2)
    severity = Severity.WARNING if confidence >= SHOWN else Severity.DOUBTFUL
    names = (name(acronym.short, acronym.uses),)
    return Finding(rule, severity, message, names, None, tuple(sorted(places)), confidence)
