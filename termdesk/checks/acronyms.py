from collections.abc import Sequence

from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding


def acronym_findings(analysis: Analysis, documents: Sequence[Document]) -> list[Finding]:
    return []
