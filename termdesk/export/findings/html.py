"""Findings as a page to read or to send on: the names side by side, in their sentences."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.finding import Finding, Severity
from termdesk.domain.term import Occurrence
from termdesk.export.findings.wording import counted, excerpt, remarks, title
from termdesk.export.html import page
from termdesk.language.rewording import Reworder

_EXAMPLES = 3
_REACH = 110
_GROUPS = {
    Severity.ERROR: "Against your term list or decisions",
    Severity.WARNING: "To look at",
    Severity.DOUBTFUL: "Doubtful",
}


class _Quote(NamedTuple):
    where: str
    lead: str
    words: str
    rest: str


def render(found: Sequence[Finding], documents: Sequence[Document]) -> bytes:
    reworder, quoter = Reworder(documents), _Quoter(documents)

    def card(number: int, finding: Finding) -> dict[str, object]:
        names = [
            {
                "wording": name.wording,
                "count": len(name.uses),
                "preferred": name.wording == finding.preferred,
                "examples": [quoter.quote(use) for use in name.uses[:_EXAMPLES]],
            }
            for name in finding.names
        ]
        places = [(quoter.quote(use), new) for use, new in remarks(finding, reworder)]
        about = {"kind": title(finding.rule), "message": finding.message}
        return {"number": number, "names": names, "places": places, **about}

    groups = {
        heading: [card(n, f) for n, f in enumerate(found, 1) if f.severity is severity]
        for severity, heading in _GROUPS.items()
    }
    return page(
        "findings.html",
        subject=documents[0].path.name if len(documents) == 1 else f"{len(documents)} documents",
        groups={heading: cards for heading, cards in groups.items() if cards},
        findings=len(found),
        places=sum(len(finding.occurrences) for finding in found),
        counted=counted,
    )


class _Quoter:
    """Paths start at the set's own folder, so that a report gives away nothing above it."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        paths = {part.path for document in documents for part in document.parts}
        try:
            root = Path(os.path.commonpath([path.absolute().parent for path in paths]))
            self._names = {path: path.absolute().relative_to(root).as_posix() for path in paths}
        except ValueError:  # On several drives.
            self._names = {path: path.name for path in paths}
        self._headings = [_headings(document) for document in documents]

    def quote(self, use: Occurrence) -> _Quote:
        place = use.place(self._documents)
        if place.line or place.page:
            within = f"line {place.line}" if place.line else f"p. {place.page}"
        else:
            within = self._headings[use.document][use.block]
        name = self._names[place.path] if len(self._names) > 1 else ""
        text = self._documents[use.document].blocks[use.block].text
        where = ", ".join(filter(None, (name, within)))
        return _Quote(where, *excerpt(text, use.start, use.end, _REACH))


def _headings(document: Document) -> list[str]:
    """The heading that each block comes under."""
    found = [""]
    for block in document.blocks:
        found.append(f"under “{block.text}”" if block.kind is BlockKind.HEADING else found[-1])
    return found[1:]
