"""Reports one term that is written in rival ways."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from termdesk.domain.finding import Finding, Name, Rule, Severity
from termdesk.domain.term import Context, Occurrence, Term

_MOST_NAMES = 5
_OPENINGS = {
    Rule.HYPHENATION: "Written with and without a hyphen",
    Rule.SPACING: "Written as one word and as two",
    Rule.CAPITALS: "Capitalised in different ways",
}


class Use(NamedTuple):
    text: str
    occurrence: Occurrence

    def is_(self, context: Context) -> bool:
        return bool(self.occurrence.context & context.value)


def rival_finding(rule: Rule, severity: Severity, term: Term, ways: Iterable[list[Use]]) -> Finding:
    """The commonest way is preferred; in a tie, the one that came first."""
    in_order = (sorted(uses, key=lambda use: use.occurrence) for uses in ways)
    ranked = sorted(in_order, key=lambda uses: (-len(uses), uses[0].occurrence))[:_MOST_NAMES]
    names = [_plainest(uses) for uses in ranked]
    counts = ", ".join(f"“{n}” {_times(len(uses))}" for n, uses in zip(names, ranked, strict=True))
    group = tuple(
        Name(name, term.key, tuple(use.occurrence for use in uses))
        for name, uses in zip(names, ranked, strict=True)
    )
    places = sorted(use.occurrence for uses in ranked[1:] for use in uses)
    message = f"{_OPENINGS[rule]}: {counts}."
    return Finding(rule, severity, message, group, names[0], tuple(places))


def _plainest(uses: Iterable[Use]) -> str:
    noise = Context.FORCED_CAPITAL | Context.TITLED | Context.PLURAL
    counts = Counter((use.text, use.is_(noise)) for use in uses)
    return min(counts, key=lambda found: (found[1], -counts[found]))[0]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
