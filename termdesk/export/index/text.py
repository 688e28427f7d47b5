"""An index for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index, IndexEntry
from termdesk.export.index.punctuation import locator_separators
from termdesk.export.plain import text_lines


def render(index: Index, documents: Sequence[Document]) -> bytes:
    entries = index.entries
    return text_lines(_index_lines(entries, ""))


def _index_lines(entries: Iterable[IndexEntry], indent: str) -> Iterator[str]:
    for entry in entries:
        locators = "".join(separator + x.label for separator, x in locator_separators(entry))
        yield indent + entry.heading + locators
        yield from _index_lines(entry.subentries, indent + "  ")
