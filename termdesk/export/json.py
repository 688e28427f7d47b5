"""Results as JSON, in the shapes that docs/command-line.md promises."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from termdesk.domain.document import Document
from termdesk.domain.entries import GlossaryEntry, IndexEntry, Locator
from termdesk.domain.evaluation import Evaluation
from termdesk.domain.finding import Finding
from termdesk.domain.term import ListedTerm, Occurrence


def terms(listed: Sequence[ListedTerm], reasons: Sequence[str]) -> bytes:
    rows = [
        {
            "term": row.term.name,
            "forms": row.term.forms,
            "count": row.term.count,
            "score": row.score,
            "selected": row.selected,
            "why": reason,
        }
        for row, reason in zip(listed, reasons, strict=True)
    ]
    return _dump("terms", rows)


def findings(found: Sequence[Finding], documents: Sequence[Document]) -> bytes:
    def located(occurrence: Occurrence) -> dict[str, object]:
        place = occurrence.place(documents)
        where = {"line": place.line, "column": place.column, "page": place.page}
        return {"path": str(place.path), **where, "text": occurrence.text(documents)}

    rows = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "message": finding.message,
            "preferred": finding.preferred,
            "variants": finding.variants,
            "occurrences": [located(occurrence) for occurrence in finding.occurrences],
        }
        for finding in found
    ]
    return _dump("findings", rows)


def glossary(entries: Sequence[GlossaryEntry]) -> bytes:
    return _dump("entries", [{"term": e.term, "definition": e.definition} for e in entries])


def index(entries: Sequence[IndexEntry]) -> bytes:
    return _dump("entries", [_index_entry(entry) for entry in entries])


def evaluation(result: Evaluation) -> bytes:
    fields = {k: round(v, 3) if isinstance(v, float) else v for k, v in asdict(result).items()}
    return f"{json.dumps(fields, ensure_ascii=False)}\n".encode(errors="replace")


def _index_entry(entry: IndexEntry) -> dict[str, object]:
    return {
        "heading": entry.heading,
        "locators": [_locator(locator) for locator in entry.locators],
        "subentries": [_index_entry(subentry) for subentry in entry.subentries],
    }


def _locator(locator: Locator) -> dict[str, object]:
    place, last = locator.place, locator.last
    row: dict[str, object] = {"path": str(place.path), "line": place.line, "page": place.page}
    if last:
        row |= {"last_line": last.line, "last_page": last.page}
    return row | {"label": locator.label, "defining": locator.defining}


def _dump(name: str, rows: Sequence[object]) -> bytes:
    """One item a line, which is quick to write and easy to compare."""
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"{name}": [\n{lines}\n]}}\n'.encode(errors="replace")
