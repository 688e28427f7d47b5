"""What the analysis comes to, once the writer's decisions are applied."""

from collections.abc import Iterable, Mapping, Sequence

from termdesk.books.glossary import build_glossary
from termdesk.books.index import build_index
from termdesk.domain.decision import Decision, Edit, Verdict
from termdesk.domain.document import Document
from termdesk.domain.entries import GlossaryEntry, IndexEntry
from termdesk.domain.finding import Finding, Severity
from termdesk.domain.term import ListedTerm, Purpose, Term

Decisions = Mapping[str, Decision]


def sought_keys(decisions: Decisions) -> frozenset[str]:
    return frozenset(key for key, d in decisions.items() if d.verdict is not Verdict.REJECTED)


def verdict(term: Term, decisions: Decisions) -> Verdict | None:
    decision = decisions.get(term.key)
    return decision.verdict if decision else None


def is_selected(term: Term, purpose: Purpose, decisions: Decisions) -> bool:
    """A verdict settles it. So does writing a definition or a heading, for that list."""
    if (decision := decisions.get(term.key)) is None or purpose not in term.scores:
        return purpose in term.selected
    if decision.verdict:
        return decision.verdict is Verdict.ACCEPTED
    edited = {Purpose.GLOSSARY: decision.definition, Purpose.INDEX: decision.index_heading}
    return purpose in term.selected or bool(edited.get(purpose))


def term_list(terms: Iterable[Term], purpose: Purpose, decisions: Decisions) -> list[ListedTerm]:
    """Best first: the selected terms, then the rest."""
    rows = (
        ListedTerm(t, t.scores[purpose], is_selected(t, purpose, decisions))
        for t in terms
        if purpose in t.scores
    )
    return sorted(rows, key=lambda r: (not r.selected, -r.score, -r.term.count, r.term.key))


def findings(
    found: Iterable[Finding], decisions: Decisions, doubtful: bool = False
) -> list[Finding]:
    """Rejecting a term also silences what is said about it."""
    rejected = {key for key, d in decisions.items() if d.verdict is Verdict.REJECTED}
    return [
        finding
        for finding in found
        if finding.term not in rejected and (doubtful or finding.severity is not Severity.DOUBTFUL)
    ]


def undoing(edits: Iterable[Edit], decisions: Decisions) -> list[Edit]:
    return [e._replace(value=getattr(decisions.get(e.key), e.field, None)) for e in edits]


def glossary(
    terms: Iterable[Term], documents: Sequence[Document], decisions: Decisions
) -> list[GlossaryEntry]:
    chosen = (term for term in terms if is_selected(term, Purpose.GLOSSARY, decisions))
    return build_glossary(chosen, documents, decisions)


def index(
    terms: Iterable[Term], documents: Sequence[Document], decisions: Decisions
) -> list[IndexEntry]:
    chosen = (term for term in terms if is_selected(term, Purpose.INDEX, decisions))
    return build_index(chosen, documents, decisions)
