"""A document as set text. Only what is near the screen is set; other heights are estimates."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from termdesk.domain.document import Document
from termdesk.gui.background.errands import Errands
from termdesk.gui.document.canvas import Canvas, Position, Stretch
from termdesk.gui.document.numbering import item_numbers
from termdesk.gui.document.rows import Row, rows_of
from termdesk.gui.document.typesetting import SetRow, SetText, Typesetter
from termdesk.gui.theme import is_dark

_MOST_KEPT = 400  # Set rows.
_FOOT = 48


class TextCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows: list[Row] = []
        self._first_blocks = self._lengths = self._heights = np.zeros(0, int)  # One a row.
        self._tops = np.zeros(1, int)
        self._set: dict[int, SetRow] = {}
        self._shown: dict[int, list[tuple[SetText, QPointF]]] = {}  # By block, with their origins.
        self._on_screen = range(0)
        self._typesetter = self._new_typesetter()
        self._settling = False
        self.item_numbers: dict[int, int] = {}
        self._errands = Errands(self, apart=True)

    def load(self, number: int, document: Document, keep_place: bool) -> None:
        row, within = self._place() if keep_place else (0, 0)
        super().load(number, document, keep_place)
        self._rows = list(rows_of(document))
        self._first_blocks = np.array([row.parts[0].block for row in self._rows])
        self._lengths = np.array([row.parts[-1].end - row.parts[0].start for row in self._rows])
        self._start_again(min(row, len(self._rows) - 1), within)
        self.item_numbers = numbers = {}

        def show(found: dict[int, int]) -> None:
            numbers.update(found)
            self.viewport().update()

        self._errands.run(lambda: item_numbers(document), show)

    def zoom(self) -> float:
        return self.chosen_zoom or 1

    def set_zoom(self, zoom: float | None) -> None:
        self.chosen_zoom = zoom
        self._start_again(*self._place())

    def visible(self) -> list[Stretch]:
        return [part for row in self._on_screen for part in self._rows[row].parts]

    def areas(self, stretch: Stretch) -> Iterator[QRectF]:
        for text, origin in self._shown.get(stretch.block, ()):
            if stretch.start < text.stretch.end and stretch.end > text.stretch.start:
                yield from (area.translated(origin) for area in text.areas(*stretch[1:]))

    def position_at(self, point: QPointF) -> Position | None:
        if not self._rows:
            return None
        row = self._row_at(round(point.y()) + self.verticalScrollBar().value())
        point = point - self._origin(row)
        texts = self._row(row).texts
        return next((t for t in texts if point.x() < t.right), texts[-1]).position_at(point)

    def top(self) -> Position:
        return Position(*self._rows[self._place()[0]].parts[0][:2])

    def reveal(self, position: Position, at_top: bool = False) -> None:
        row = int(np.searchsorted(self._first_blocks, position.block, "right")) - 1
        while self._rows[row].parts[0][:2] > position:
            row -= 1
        text = next(t for t in self._row(row).texts if t.stretch.block == position.block)
        line, height = next(text.areas(position.offset, position.offset)), self.viewport().height()
        now = line.translated(self._origin(row))
        if at_top:
            self._settle(row, 0)
        elif row not in self._on_screen or now.top() < 0 or now.bottom() > 0.85 * height:
            self._settle(row, round(line.top()) - height // 3)

    def depths(self, blocks: Sequence[int]) -> NDArray[np.float64]:
        rows = np.searchsorted(self._first_blocks, blocks, "right") - 1
        return np.asarray(self._tops[rows] / max(self._tops[-1], self.viewport().height()))

    def scrollContentsBy(self, across: int, down: int) -> None:
        if not self._settling:
            bar = self.verticalScrollBar()
            at_end = bar.value() == bar.maximum() > 0
            self._settle(*((len(self._rows) - 1, bar.maximum()) if at_end else self._place()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        same = self._new_typesetter().measure == self._typesetter.measure
        (self._settle if same else self._start_again)(*self._place())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self.viewport()), self.palette()
        painter.fillRect(event.rect(), palette.base())
        for row in self._on_screen:
            painter.translate(self._origin(row))
            self._typesetter.decorate(painter, self._row(row), palette, self.item_numbers)
            painter.resetTransform()
        self.paint_marks(painter, is_dark(self))
        painter.setPen(palette.text().color())
        for texts in self._shown.values():
            for text, origin in texts:
                text.layout.draw(painter, origin)

    def _new_typesetter(self) -> Typesetter:
        return Typesetter(self.blocks, self.font(), self.zoom(), self.viewport().width())

    def _start_again(self, row: int, within: int) -> None:
        self._typesetter, self._set = (type_ := self._new_typesetter()), {}
        lines = np.ceil(self._lengths * type_.character / type_.measure)
        self._heights = (lines * type_.line + 0.75 * type_.em).astype(int)
        if self._rows:
            self._settle(row, min(within, self._row(row).height - 1))

    def _row(self, number: int) -> SetRow:
        if number not in self._set:
            self._set[number] = self._typesetter.set(self._rows[number])
        return self._set[number]

    def _row_at(self, depth: int) -> int:
        return max(int(np.searchsorted(self._tops[:-1], depth, "right")) - 1, 0)

    def _place(self) -> tuple[int, int]:
        """The row at the top of the screen, and how much of it has scrolled away."""
        row = self._row_at(depth := self.verticalScrollBar().value())
        return row, depth - int(self._tops[row])

    def _origin(self, row: int) -> QPointF:
        left = round((self.viewport().width() - self._typesetter.measure) / 2)
        return QPointF(max(left, 0), int(self._tops[row]) - self.verticalScrollBar().value())

    def _settle(self, anchor: int, within: int) -> None:
        """Sets the screen and what is just above it, so that true heights never move the text."""
        if not self._rows:
            return
        if len(self._set) > _MOST_KEPT:
            self._set = {}
        height, bar = self.viewport().height(), self.verticalScrollBar()
        below, above = range(anchor, len(self._rows)), range(anchor - 1, -1, -1)
        for rows, room in ((below, max(within, 0) + height), (above, height)):
            for row in rows:
                self._heights[row] = self._row(row).height
                if (room := room - self._heights[row]) <= 0:
                    break
        self._tops = np.append(0, np.cumsum(self._heights))
        self._settling = True
        bar.setRange(0, max(int(self._tops[-1]) + _FOOT - height, 0))
        bar.setPageStep(round(0.9 * height))
        bar.setValue(min(int(self._tops[anchor]) + within, bar.maximum()))
        self._settling = False
        self._on_screen = range(self._row_at(bar.value()), self._row_at(bar.value() + height) + 1)
        self._shown = {}
        for row in self._on_screen:
            for text in self._row(row).texts:
                self._shown.setdefault(text.stretch.block, []).append((text, self._origin(row)))
        self.viewport().update()
        self.moved.emit()
