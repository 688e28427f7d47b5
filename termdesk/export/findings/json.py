"""Findings as JSON."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.finding import Finding
from termdesk.domain.term import Occurrence
from termdesk.export.plain import json_rows


def render(found: Sequence[Finding], documents: Sequence[Document]) -> bytes:
    def located(occurrence: Occurrence) -> dict[str, object]:
        place = occurrence.place(documents)
        where = {"line": place.line, "column": place.column, "page": place.page}
        return {"path": str(place.path), **where, "text": occurrence.text(documents)}

    rows = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "confidence": round(finding.confidence, 3),
            "message": finding.message,
            "preferred": finding.preferred,
            "variants": _variants(finding, documents),
            "names": [{"name": name.wording, "count": len(name.uses)} for name in finding.names],
            "occurrences": [located(occurrence) for occurrence in finding.occurrences],
        }
        for finding in found
    ]
    return json_rows("findings", rows)


def _variants(finding: Finding, documents: Sequence[Document]) -> list[str]:
    written = (use.text(documents) for name in finding.names for use in name.uses)
    return list(dict.fromkeys([*(name.wording for name in finding.names), *written]))
