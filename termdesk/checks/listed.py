from collections.abc import Sequence

from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding
from termdesk.domain.termbase import Concept


def listed_findings(
    termbase: Sequence[Concept], analysis: Analysis, documents: Sequence[Document]
) -> list[Finding]:
    return []
