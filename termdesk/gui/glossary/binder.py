"""The window's one glossary, from which the term list and the cards take their definitions too."""

from typing import TYPE_CHECKING

from termdesk.app import glossary
from termdesk.app.glossary_editing import Proof, proof
from termdesk.gui.background.binder import Binder, Source
from termdesk.gui.desk import Desk

if TYPE_CHECKING:
    from termdesk.books.glossary.draft import Draft


class GlossaryBinder(Binder[Proof]):
    @classmethod
    def of(cls, desk: Desk) -> "GlossaryBinder":
        return desk.findChild(cls) or cls(desk)

    @property
    def draft(self) -> "Draft | None":
        """Only once its slow first reading is over."""
        return self.book.draft if self.book and self.fits_text else None

    def make(self, source: Source, last: Proof | None) -> Proof:
        draft = last.draft if last else glossary.draft(source.analysis, source.documents)
        return proof(draft, source.decisions)
