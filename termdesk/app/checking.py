"""The findings, once the writer's decisions are applied."""

from collections.abc import Iterable, Sequence

from termdesk.app.review import Decisions
from termdesk.checks import check
from termdesk.checks.chosen import chosen_findings
from termdesk.domain.analysis import Analysis
from termdesk.domain.decision import Verdict
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Severity

__all__ = ["check", "standing"]


def standing(
    found: Iterable[Finding],
    analysis: Analysis,
    documents: Sequence[Document],
    decisions: Decisions,
    doubtful: bool = False,
) -> list[Finding]:
    """What is left of `check`'s findings, and the uses that go against a chosen name."""
    rejected = {key for key, d in decisions.items() if d.verdict is Verdict.REJECTED}
    return [
        finding
        for finding in (*chosen_findings(decisions, analysis, documents), *found)
        if finding.names[0].key not in rejected
        and (doubtful or finding.severity is not Severity.DOUBTFUL)
    ]
