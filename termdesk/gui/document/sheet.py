"""One drawn sheet of a PDF, and where each block's characters lie on it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from termdesk.app.page_pictures import Picture
from termdesk.domain.document import Block
from termdesk.gui.document.canvas import Position, Stretch


class Sheet:
    """Points and areas are in fractions of the sheet."""

    def __init__(
        self, number: int, picture: Picture, blocks: Sequence[Block], on_it: Iterable[int]
    ) -> None:
        self.picture = picture  # The image only borrows its pixels.
        self.image = QImage(
            picture.pixels, picture.width, picture.height, QImage.Format.Format_RGB32
        )
        owners = np.full((len(picture.glyphs), 2), -1)  # Each glyph's block, and its offset there.
        for block in on_it:
            for start, end, part, first, last in blocks[block].pieces:
                if part == number and last <= len(owners):  # Or else the file has changed.
                    owners[first:last, 0] = block
                    owners[first:last, 1] = (
                        np.arange(start, end) if end - start == last - first else start
                    )
        left, top, right, bottom = picture.glyphs.T
        kept = np.flatnonzero((owners[:, 0] >= 0) & (left < right) & (top < bottom))
        codes = owners[kept, 0].astype(np.int64) << 32 | owners[kept, 1]
        order = np.argsort(codes, kind="stable")
        self._codes, self._boxes = codes[order], picture.glyphs[kept[order]]
        self._areas: dict[Stretch, list[QRectF]] = {}

    @cached_property
    def stretches(self) -> list[Stretch]:
        runs = np.split(self._codes, np.flatnonzero(np.diff(self._codes >> 32)) + 1)
        ends = ((_position(run[0]), _position(run[-1])) for run in runs if len(run))
        return [Stretch(*first, last.offset + 1) for first, last in ends]

    def areas(self, stretch: Stretch) -> list[QRectF]:
        if stretch not in self._areas:
            block, start, end = stretch
            low, high = np.searchsorted(self._codes, [block << 32 | start, block << 32 | end])
            self._areas[stretch] = _lines(self._boxes[low:high].tolist())
        return self._areas[stretch]

    def position_at(self, point: QPointF) -> Position | None:
        if not len(self._codes):
            return None
        left, top, right, bottom = self._boxes.T
        across = np.maximum(left - point.x(), point.x() - right).clip(0)
        down = np.maximum(top - point.y(), point.y() - bottom).clip(0)
        nearest = np.argmin(across + 20 * down)  # Beyond a line's end is still that line.
        is_after = point.x() > (left[nearest] + right[nearest]) / 2
        return _position(self._codes[nearest] + is_after)


def _position(code: int) -> Position:
    return Position(*divmod(int(code), 1 << 32))


def _continues(line: QRectF, box: QRectF) -> bool:
    """On a turned page, a line runs up or down."""
    in_column = abs(line.left() - box.left()) + abs(line.right() - box.right()) < box.width() / 4
    return in_column or line.top() < box.center().y() < line.bottom()


def _lines(boxes: Iterable[Sequence[float]]) -> list[QRectF]:
    lines: list[QRectF] = []
    for left, top, right, bottom in boxes:
        box = QRectF(left, top, right - left, bottom - top)
        if lines and _continues(lines[-1], box):
            lines[-1] |= box
        else:
            lines.append(box)
    return lines
