"""What the analysis comes to, once the writer's decisions are applied."""

from collections.abc import Iterable, Mapping

from termdesk.domain.decision import Decision, Edit, Verdict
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
    if purpose in decision.left_out_of:
        return False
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


def undoing(edits: Iterable[Edit], decisions: Decisions) -> list[Edit]:
    return [e._replace(value=getattr(decisions.get(e.key), e.field, None)) for e in edits]
