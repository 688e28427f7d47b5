"""Reports each slip once: for "air flow" or for "air flow sensor", but not for both."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Context, Term

_HABIT = 2
_Extents = dict[tuple[int, int], list[tuple[int, int, int]]]  # By block: start, end and finding.


def distinct(findings: Sequence[Finding], terms: Mapping[str, Term]) -> list[Finding]:
    """A finding gives way to one that holds all its places and more, or else is worth more."""
    extents: _Extents = defaultdict(list)
    for number, finding in enumerate(findings):
        for place in (use for name in finding.names for use in name.uses):
            extents[place[:2]].append((place.start, place.end, number))
    ranks = [
        (f.severity is not Severity.DOUBTFUL, _worth(f, terms), -n) for n, f in enumerate(findings)
    ]
    covers = [set(_covering(finding, findings, extents)) for finding in findings]
    dropped: set[int] = set()
    for number in sorted(range(len(findings)), key=ranks.__getitem__):
        for other in covers[number] - dropped:
            wider = number not in covers[other] and ranks[other][0] >= ranks[number][0]
            if wider or ranks[other] > ranks[number]:
                dropped.add(number)
    return [finding for number, finding in enumerate(findings) if number not in dropped]


def _worth(finding: Finding, terms: Mapping[str, Term]) -> tuple[float, int, int]:
    """The surer; then a thing's name before a mere modifier; then the shorter.

    A slip that is made again and again in one longer term is about that term.
    """
    term, words = terms.get(finding.names[0].key), finding.names[0].wording.split()
    uses = [use for name in finding.names for use in name.uses]
    modifies = sum(use.context & Context.BEFORE_NOUN.value > 0 for use in uses) > len(uses) / 2
    is_term = bool(term and term.selected) and "of" not in words
    is_name = is_term and not modifies
    habit = is_name and len(finding.occurrences) >= _HABIT
    # A typo explains every longer name that holds it.
    return (
        finding.confidence + (finding.rule is Rule.TYPO),
        is_name,
        len(words) if habit else -len(words),
    )


def _covering(finding: Finding, findings: Sequence[Finding], extents: _Extents) -> Iterable[int]:
    """The findings about a longer or shorter form of its names that overlap all of its places."""
    touching = (
        {n for start, end, n in extents[place[:2]] if start < place.end and place.start < end}
        for place in finding.occurrences
    )
    keys = {name.key for name in finding.names}
    return (
        number
        for number in set.intersection(*touching)
        if keys != {name.key for name in findings[number].names}
        and _differ_alike(finding, findings[number])
    )


def _differ_alike(one: Finding, other: Finding) -> bool:
    return _difference(one) == _difference(other)


def _difference(finding: Finding) -> frozenset[str]:
    """The words that are not in all of its names."""
    wordings = [{w.removesuffix("s") for w in n.wording.lower().split()} for n in finding.names[:2]]
    return frozenset(wordings[0] ^ wordings[-1])
