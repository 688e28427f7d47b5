"""The terms' marks in the document."""

from collections.abc import Sequence

from termdesk.app import review
from termdesk.domain.decision import Verdict
from termdesk.domain.term import Purpose, Term
from termdesk.gui.desk import Desk
from termdesk.gui.document.marks import ACCEPTED, CANDIDATE, Layer, Look, Mark, Stroke

_UNLIT = Look(CANDIDATE.colour, Stroke.NONE, 0)  # The view draws the chosen term in its own way.


class TermLayer(Layer):
    """Works out a block's marks when it is first shown, so a decision costs only a repaint."""

    def __init__(self, desk: Desk, purpose: Purpose, chosen: Term | None) -> None:
        super().__init__()
        self._catalogue, self._decisions, self._chosen = desk.catalogue, desk.decisions, chosen
        self._lit = desk.catalogue.listings[purpose].lit

    def in_block(self, document: int, block: int) -> Sequence[Mark]:
        if (document, block) not in self._marks:
            marks = self._marks[document, block]
            for use, position in self._catalogue.concordance.in_block(document, block):
                term = self._catalogue.terms[position]
                is_clear = not marks or marks[-1].occurrence.end <= use.start
                if is_clear and (look := self._look(term)):
                    marks.append(Mark(use, look, term))
        return self._marks[document, block]

    def _look(self, term: Term) -> Look | None:
        verdict = review.verdict(term, self._decisions)
        if verdict is Verdict.ACCEPTED:
            return ACCEPTED
        if term is self._chosen:
            return _UNLIT
        return CANDIDATE if verdict is None and term.key in self._lit else None
