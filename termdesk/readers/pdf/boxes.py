"""Where a block's words are on the page, for a viewer to highlight."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium

from termdesk.domain.document import Block

_BITMAP_STEPS = 100_000


class Box(NamedTuple):
    """In fractions of the sheet as it is shown (cropped and rotated), from its top left."""

    sheet: int
    left: float
    top: float
    right: float
    bottom: float


def span_boxes(pdf: pdfium.PdfDocument, block: Block, start: int, end: int) -> list[Box]:
    """The boxes around `block.text[start:end]`, one for each line that it touches."""
    boxes: list[Box] = []
    for part, pieces in groupby(block.source(start, end), key=lambda piece: piece.part):
        indices = [i for piece in pieces for i in range(piece.source_start, piece.source_end)]
        with closing(pdf[part]) as page:
            for box in _glyph_boxes(page, part + 1, indices):
                if boxes and _adjoin(boxes[-1], box):
                    box = _union(boxes.pop(), box)
                boxes.append(box)
    return boxes


def _glyph_boxes(page: pdfium.PdfPage, sheet: int, indices: list[int]) -> Iterator[Box]:
    text = page.get_textpage()
    shown = pdfium.PdfPosConv(page, (0, 0, _BITMAP_STEPS, _BITMAP_STEPS, 0))
    for index in indices:
        if index >= text.count_chars():  # The file has changed since it was read.
            return
        left, bottom, right, top = text.get_charbox(index, loose=True)
        if left < right and bottom < top:
            xs, ys = zip(shown.to_bitmap(left, top), shown.to_bitmap(right, bottom), strict=True)
            yield Box(sheet, *(at / _BITMAP_STEPS for at in (min(xs), min(ys), max(xs), max(ys))))


def _adjoin(one: Box, other: Box) -> bool:
    height = other.bottom - other.top
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    near = one.left <= other.left < one.right + 2 * height
    return one.sheet == other.sheet and shared > height / 2 and near


def _union(one: Box, other: Box) -> Box:
    top, bottom = min(one.top, other.top), max(one.bottom, other.bottom)
    return Box(one.sheet, one.left, top, max(one.right, other.right), bottom)
