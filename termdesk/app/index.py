"""The index, with the writer's edits."""

from collections.abc import Sequence

from termdesk.app.review import Decisions, is_selected
from termdesk.books.index import build_index
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.entries import IndexEntry
from termdesk.domain.term import Purpose


def index(
    analysis: Analysis, documents: Sequence[Document], decisions: Decisions
) -> list[IndexEntry]:
    chosen = (term for term in analysis.terms if is_selected(term, Purpose.INDEX, decisions))
    return build_index(chosen, documents, decisions)
