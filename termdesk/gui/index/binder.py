"""The index that the tab shows."""

from typing import TYPE_CHECKING, NamedTuple

from termdesk.app.index_outline import Line, Path, outline
from termdesk.domain.index import IndexOptions
from termdesk.gui.background.binder import Binder, Source

if TYPE_CHECKING:
    from termdesk.app.index import Revision


class Proof(NamedTuple):
    revision: "Revision"
    lines: dict[Path, Line]


class IndexBinder(Binder[Proof]):
    def options(self) -> IndexOptions:
        return self.desk.options(IndexOptions)

    def make(self, source: Source, last: Proof | None) -> Proof:
        from termdesk.app.index import Drafter, Revision  # Slow to import.

        assert isinstance(source.options, IndexOptions)
        drafter = last.revision.drafter if last else Drafter(source.analysis, source.documents)
        revision = Revision(drafter, source.decisions, source.options)
        return Proof(revision, outline(revision.index))
