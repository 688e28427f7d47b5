"""Groups a document's blocks into the rows in which they are set, one beneath another."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Document
from termdesk.gui.document.canvas import Stretch

_LONGEST = 4000  # Characters. A longer block is set in parts, so that only what is seen costs time.
_MOST_COLUMNS = 9


class Row(NamedTuple):
    parts: Sequence[Stretch]  # Several only for a row of a table.
    shares: Sequence[float] = (1,)  # Of the measure.


def rows_of(document: Document) -> Iterator[Row]:
    blocks = document.blocks
    fits = [block.kind is BlockKind.CELL and len(block.text) <= _LONGEST for block in blocks]
    for in_table, numbers in groupby(range(len(blocks)), fits.__getitem__):
        if in_table:
            yield from _table(document, list(numbers))
            continue
        for number in numbers:
            text, start = blocks[number].text, 0
            gap = "\n" if blocks[number].kind is BlockKind.CODE else " "
            while len(text) - start > _LONGEST:
                end = text.rfind(gap, start + 1, start + _LONGEST) + 1 or start + _LONGEST
                yield Row((Stretch(number, start, end),))
                start = end
            yield Row((Stretch(number, start, len(text)),))


def _table(document: Document, numbers: Sequence[int]) -> Iterator[Row]:
    """A block does not know its row, so cells go side by side only if they share a source line."""
    lines: list[list[Stretch]] = []
    for line, group in groupby(numbers, lambda number: document.place(number, 0).line):
        cells = [Stretch(number, 0, len(document.blocks[number].text)) for number in group]
        lines += [cells] if line and len(cells) <= _MOST_COLUMNS else [[cell] for cell in cells]
    shares = {}
    for columns in set(map(len, lines)):
        alike = [cells for cells in lines if len(cells) == columns]
        widths = [
            (6 + max(cell.end for cell in column)) ** 0.6 for column in zip(*alike, strict=True)
        ]
        shares[columns] = [width / sum(widths) for width in widths]
    return (Row(cells, shares[len(cells)]) for cells in lines)
