"""Findings for a terminal."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.finding import Finding
from termdesk.export.plain import text_lines


def render(found: Sequence[Finding], documents: Sequence[Document]) -> bytes:
    lines = []
    for finding in found:
        places = (f"  {o.place(documents)}: {o.text(documents)}" for o in finding.occurrences)
        lines += [finding.message, *places, ""]
    return text_lines(lines or ["No inconsistencies found."])
