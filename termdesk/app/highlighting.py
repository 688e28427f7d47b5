"""Chooses the terms to highlight. A list can be long, but a page must stay readable."""

from collections.abc import Iterable, Sequence

from termdesk.app.review import Decisions, verdict
from termdesk.domain.decision import Verdict
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Purpose, Term

MOST_COLOURED = 0.1  # Of the prose's characters.
_ALWAYS_ALLOWED = 120  # Characters, so that a short note is not left bare.
_MOST_FOR_ONE = 0.25  # Of that allowance. A word on every line says nothing by being lit.


def highlighted(
    selected: Iterable[Term], purpose: Purpose, decisions: Decisions, documents: Sequence[Document]
) -> list[Term]:
    """Every accepted term, and then the likeliest of the rest while there is room."""
    blocks = (block for document in documents for block in document.blocks)
    prose = sum(len(block.text) for block in blocks if block.kind is not BlockKind.CODE)
    room = allowance = max(MOST_COLOURED * prose, _ALWAYS_ALLOWED)
    chosen = []
    for term in sorted(selected, key=lambda term: -term.scores.get(purpose, 0)):
        cost = term.count * len(term.name)
        if verdict(term, decisions) is Verdict.ACCEPTED:
            chosen.append(term)
        elif cost <= min(room, max(_MOST_FOR_ONE * allowance, _ALWAYS_ALLOWED)):
            chosen.append(term)
            room -= cost
    return chosen
