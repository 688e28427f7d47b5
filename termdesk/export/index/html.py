"""An index as one web page."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export.html import page
from termdesk.export.index.punctuation import headnote, punctuated


def render(index: Index, documents: Sequence[Document]) -> bytes:
    return page("index.html", groups=punctuated(index), headnote=headnote(index))
