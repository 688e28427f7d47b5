"""Which chapter a place is in."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence

_PART = re.compile(r"(?i)(?:part|unit|volume) (?:\d+|[IVX]+|[A-Z])\b")


class Chapters:
    def __init__(self, documents: Sequence[Document]) -> None:
        found = [
            ((number, block), title)
            for number, document in enumerate(documents)
            for block, title in _openings(document, alone=len(documents) == 1)
        ]
        self._starts, self.titles = [start for start, _ in found], [title for _, title in found]

    def number(self, place: Occurrence) -> int:
        return bisect_right(self._starts, (place.document, place.block)) - 1


def _openings(document: Document, alone: bool) -> Iterator[tuple[int, str]]:
    """The highest headings of which there are several. In a set, a file with one title is one."""
    headings = [(n, b) for n, b in enumerate(document.blocks) if b.kind is BlockKind.HEADING]
    if not headings or headings[0][0]:
        yield 0, document.path.stem
    depth = 0
    for depth in sorted({block.level for _, block in headings}):
        titles = [block.text for _, block in headings if block.level == depth]
        parts = sum(bool(_PART.match(title)) for title in titles)
        if (len(titles) > 1 or not alone) and 2 * parts <= len(titles):
            break
    yield from ((n, block.text) for n, block in headings if block.level <= depth or not n)
