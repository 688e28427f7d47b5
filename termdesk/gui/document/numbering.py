"""The numbers of a text file's list items, which are markup and so are not in their blocks."""

import re
from contextlib import suppress

from termdesk.app.source_texts import SourceTexts
from termdesk.domain.document import BlockKind, Document
from termdesk.export.fixes.source import UnfixableError

_NUMBER = re.compile(r"([\s>]*)(\d{1,3})[.)]\s")


def item_numbers(document: Document) -> dict[int, int]:
    """By block. It reads the file. Items that are all written "1." count upwards."""
    texts, numbers = SourceTexts([document]), {}
    last: dict[int, tuple[int, int]] = {}  # By indent: the number as written, and as shown.
    for position, block in enumerate(document.blocks):
        if block.kind not in (BlockKind.LIST_ITEM, BlockKind.CODE):
            last = {}
        elif block.kind is BlockKind.LIST_ITEM and document.parts[block.pieces[0].part].line_starts:
            with suppress(UnfixableError):
                text, at = texts.of(0, block.pieces[0].part).text, block.pieces[0].source_start
                column = document.place(position, 0).column or 1
                if found := _NUMBER.match(text, at - column + 1, at):
                    indent, written = len(found[1]), int(found[2])
                    before, shown = last.get(indent, (None, 0))
                    numbers[position] = shown + 1 if written == before else written
                    last = {depth: pair for depth, pair in last.items() if depth < indent}
                    last[indent] = written, numbers[position]
    return numbers
