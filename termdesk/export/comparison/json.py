"""The comparison as JSON."""

import json
from collections.abc import Iterable, Sequence

from termdesk.domain.comparison import ComparedAcronym, Comparison, Requirement, SolicitedTerm
from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence
from termdesk.export.comparison.report import Report, requirement_id
from termdesk.export.findings.json import render as findings_json
from termdesk.export.plain import json_rows

Row = dict[str, object]


def render(comparison: Comparison) -> bytes:
    report, documents = Report(comparison), comparison.documents
    return _joined(
        terms=[_term(term, report) for term in comparison.terms],
        requirements=[_requirement(*item, report) for item in enumerate(comparison.requirements)],
        coverage=[
            row._asdict()
            | {
                "section": row.section.label,
                "path": str(documents[row.section.start.document].path),
            }
            for row in comparison.coverage
        ],
        acronyms=[_acronym(acronym, documents) for acronym in comparison.acronyms],
        findings=[
            {"in": "solicitation" if number in comparison.solicitation else "proposal"} | row
            for number, findings in comparison.findings
            for row in json.loads(findings_json(findings, documents))["findings"]
        ],
    )


def _joined(**lists: Sequence[Row]) -> bytes:
    members = (json_rows(name, rows)[1:].removesuffix(b"}\n") for name, rows in lists.items())
    return b"{" + b",\n".join(members) + b"}\n"


def _located(use: Occurrence, documents: Sequence[Document]) -> Row:
    place = use.place(documents)
    spot = {name: getattr(place, name) for name in ("line", "column", "page")}
    return {"path": str(place.path), **spot, "text": use.text(documents)}


def _places(uses: Iterable[Occurrence], documents: Sequence[Document]) -> list[Row]:
    return [_located(use, documents) for use in uses]


def _term(term: SolicitedTerm, report: Report) -> Row:
    wording, documents = term.wording, report.documents
    return {
        "term": term.name,
        "status": term.status,
        "proposal_wording": wording and wording.text,
        "confidence": wording and wording.confidence,
        "acronym": term.acronym,
        "form_of": term.form_of and report.term(term.form_of).name,
        "rank": term.rank,
        "priority": term.priority.name.lower().replace("_", "-"),
        "evaluated": term.evaluated,
        "requirements": [*map(requirement_id, term.requirements)],
        "solicitation": _places(term.asked, documents),
        "proposal": _places(wording.uses if wording else term.used, documents),
    }


def _requirement(position: int, requirement: Requirement, report: Report) -> Row:
    return {
        "id": requirement_id(position),
        **_located(requirement.places[0], report.documents),
        "text": requirement.text,
        "section": requirement.section.label or None,
        "section_number": requirement.section.number or None,
        "paragraph": requirement.paragraph or None,
        "topic": requirement.topic or None,
        "lead_in": requirement.lead_in or None,
        "terms": [term.name for term in report.terms_of(requirement)],
        "passages": _places(requirement.answers, report.documents),
    }


def _acronym(acronym: ComparedAcronym, documents: Sequence[Document]) -> Row:
    return {
        "short": acronym.short,
        "solicitation": _places(acronym.solicitation_long, documents),
        "proposal": _places(acronym.proposal_long, documents),
        "clashes": _places(acronym.clashes, documents),
        "first_uses": [
            first._asdict() | {"place": _located(first.place, documents)}
            for first in acronym.first_uses
        ],
    }
