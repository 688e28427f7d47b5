"""Chooses the terms to highlight. A list can be long, but a page must stay readable."""

from collections.abc import Iterable, Sequence

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Term

MOST_COLOURED = 0.1  # Of the prose's characters.
_ALWAYS_ALLOWED = 120  # Characters, so that a short note is not left bare.
_MOST_FOR_ONE = 0.25  # Of that allowance. A word on every line says nothing by being lit.


def highlighted(best_first: Iterable[Term], documents: Sequence[Document]) -> set[str]:
    """The keys of the likeliest terms, while there is room."""
    blocks = (block for document in documents for block in document.blocks)
    prose = sum(len(block.text) for block in blocks if block.kind is not BlockKind.CODE)
    room = allowance = max(MOST_COLOURED * prose, _ALWAYS_ALLOWED)
    most, chosen = max(_MOST_FOR_ONE * allowance, _ALWAYS_ALLOWED), set()
    for term in best_first:
        if (cost := term.count * len(term.name)) <= room and cost <= most:
            chosen.add(term.key)
            room -= cost
    return chosen
