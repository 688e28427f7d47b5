"""The index, with the writer's edits."""

from collections.abc import Sequence

from termdesk.app.review import Decisions, is_selected
from termdesk.books.index import build_index
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.index import Index, IndexOptions
from termdesk.domain.term import Purpose


def index(analysis: Analysis, documents: Sequence[Document], decisions: Decisions) -> Index:
    chosen = (term for term in analysis.terms if is_selected(term, Purpose.INDEX, decisions))
    return Index(tuple(build_index(chosen, documents, decisions)), IndexOptions())
