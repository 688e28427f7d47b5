"""A typeset index without the book."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export.index.pdf import alone


def render(index: Index, documents: Sequence[Document]) -> bytes:
    return alone(index)
