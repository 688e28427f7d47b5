from collections.abc import Mapping, Sequence

from termdesk.domain.analysis import Analysis
from termdesk.domain.decision import Decision
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding


def chosen_findings(
    decisions: Mapping[str, Decision], analysis: Analysis, documents: Sequence[Document]
) -> list[Finding]:
    return []
