"""The index, with the writer's edits."""

from collections.abc import Sequence

from termdesk.app.review import Decisions
from termdesk.books.index.draft import Drafter
from termdesk.books.index.revision import Revision
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.index import Index, IndexOptions

__all__ = ["Drafter", "Revision", "index"]


def index(
    analysis: Analysis,
    documents: Sequence[Document],
    decisions: Decisions,
    options: IndexOptions | None = None,
) -> Index:
    """An editor keeps the `Drafter`, and makes a new `Revision` after each edit."""
    return Revision(Drafter(analysis, documents), decisions, options or IndexOptions()).index
