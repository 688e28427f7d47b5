"""How much of each section's wording the proposal takes up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from termdesk.checks.solicitation.outline import Paragraph
from termdesk.domain.comparison import (
    Coverage,
    Priority,
    Requirement,
    Section,
    SolicitedTerm,
    Status,
)


def coverage(
    paragraphs: Iterable[Paragraph],
    terms: Iterable[SolicitedTerm],
    requirements: Sequence[Requirement],
) -> list[Coverage]:
    """In reading order, for the sections with a requirement or a term that is not boilerplate."""
    section_of = {p.place[:2]: p.section for p in paragraphs if not p.is_heading}
    statuses: dict[Section, Counter[Status | None]] = defaultdict(Counter)
    for term in terms:
        if term.priority is not Priority.BOILERPLATE and not term.form_of:
            for section in filter(None, {section_of.get(use[:2]) for use in term.asked}):
                statuses[section][term.status] += 1
    asked = Counter(requirement.section for requirement in requirements)
    answered = Counter(requirement.section for requirement in requirements if requirement.answers)
    return [
        Coverage(
            section,
            statuses[section][Status.USED],
            statuses[section][Status.REWORDED],
            statuses[section][Status.MISSING],
            statuses[section].total(),
            asked[section],
            answered[section],
        )
        for section in sorted({*statuses, *asked}, key=lambda section: section.start)
    ]
