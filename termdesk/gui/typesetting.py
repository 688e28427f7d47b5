"""Sets blocks as styled text, and converts offsets between Python and Qt."""

from functools import cache
from itertools import pairwise

from PySide6.QtGui import QColor, QFont, QFontDatabase, QTextCharFormat, QTextCursor

from termdesk.domain.document import Block, BlockKind, Style

TEXT_POINTS = 11.5
_HEADING_POINTS = {1: 18.0, 2: 15.0, 3: 13.0}
_PREFIXES = {BlockKind.LIST_ITEM: "  •  ", BlockKind.CELL: "  │  "}
_CLOSE_SET = (BlockKind.LIST_ITEM, BlockKind.CELL)


def append_block(cursor: QTextCursor, block: Block, previous: Block | None) -> int:
    """Returns the position of the block's first character."""
    if previous:
        # A plain text layout ignores margins, so the space between paragraphs is a small line.
        if not (block.kind is previous.kind and block.kind in _CLOSE_SET):
            gap = _gap(12 if block.kind is BlockKind.HEADING else 5)
            cursor.insertBlock(cursor.blockFormat(), gap)
            cursor.insertText(" ", gap)
        cursor.insertBlock(cursor.blockFormat(), _format(block.kind, block.level, frozenset()))
    cursor.insertText(_PREFIXES.get(block.kind, ""), _faint())
    position = cursor.position()
    edges = sorted({0, len(block.text), *(edge for span in block.spans for edge in span[:2])})
    waiting, active = sorted(block.spans, reverse=True), []
    for start, end in pairwise(edges):
        while waiting and waiting[-1].start <= start:
            active.append(waiting.pop())
        active = [span for span in active if span.end > start]
        look = _format(block.kind, block.level, frozenset(span.style for span in active))
        cursor.insertText(block.text[start:end].replace("\n", "\u2028"), look)
    return position


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def _format(kind: BlockKind, level: int, styles: frozenset[Style]) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontPointSize(TEXT_POINTS)
    if kind is BlockKind.HEADING:
        look.setFontPointSize(_HEADING_POINTS.get(level, TEXT_POINTS))
    elif kind in (BlockKind.NOTE, BlockKind.CAPTION, BlockKind.CODE) or Style.CODE in styles:
        look.setFontPointSize(TEXT_POINTS - 1)
    if kind is BlockKind.HEADING or Style.BOLD in styles:
        look.setFontWeight(QFont.Weight.Bold)
    look.setFontItalic(kind is BlockKind.CAPTION or Style.ITALIC in styles)
    if kind is BlockKind.CODE or Style.CODE in styles:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        look.setFontFamilies([fixed.family()])
    return look


@cache
def _gap(points: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontPointSize(points)
    return look


@cache
def _faint() -> QTextCharFormat:
    look = QTextCharFormat(_gap(int(TEXT_POINTS)))
    look.setForeground(QColor("gray"))
    return look
