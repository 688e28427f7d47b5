"""The prose of a set of documents as one string, for patterns to search in a single pass."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence
from termdesk.language.masking import masked


class RunningText:
    """Each block is a line, with a line break before and after it. Code is masked or empty."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.blocks = [block for document in documents for block in document.blocks]
        self._first_lines = list(accumulate((len(d.blocks) for d in documents), initial=0))
        self.lines = [
            "" if block.kind is BlockKind.CODE else masked(block) if block.spans else block.text
            for block in self.blocks
        ]
        self.starts = list(accumulate((len(line) + 1 for line in self.lines), initial=1))
        self.text = "\n".join(["", *self.lines, ""])

    def line_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def occurrence(self, start: int, end: int) -> Occurrence:
        line = self.line_at(start)
        document = bisect_right(self._first_lines, line) - 1
        shift = self.starts[line]
        return Occurrence(document, line - self._first_lines[document], start - shift, end - shift)

    def line_of(self, occurrence: Occurrence) -> int:
        return self._first_lines[occurrence.document] + occurrence.block

    def extent(self, occurrence: Occurrence) -> tuple[int, int]:
        shift = self.starts[self.line_of(occurrence)]
        return shift + occurrence.start, shift + occurrence.end

    def before(self, offset: int, most: int) -> str:
        """Up to `most` characters, and none from another block."""
        return self.text[max(offset - most, 0) : offset].rpartition("\n")[2]

    def after(self, offset: int, most: int) -> str:
        return self.text[offset : offset + most].partition("\n")[0]
