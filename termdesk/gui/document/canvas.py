"""What pages and set text have in common: marks, selection and the pointer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from termdesk.domain.document import Block, Document
from termdesk.gui.document.marks import SELECTED, Layer, Mark
from termdesk.gui.document.scroll_bar import MarkedScrollBar, Ticks

ZOOMS = (0.25, 0.33, 0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4)
_WHEEL_NOTCH = 120
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")


class Position(NamedTuple):
    block: int
    offset: int


class Stretch(NamedTuple):
    block: int
    start: int
    end: int


class Canvas(QAbstractScrollArea):
    """Shows one document. A subclass says where its text lies on the screen."""

    moved = Signal()  # Scrolled or zoomed.
    pointed = Signal(object)  # Where the pointer is, or None once it has left.
    clicked = Signal(object)
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Document")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.number = 0  # Which of the set's documents is shown.
        self.blocks: Sequence[Block] = ()
        self.layers: Sequence[Layer] = ()
        self.chosen_zoom: float | None = None  # None fits the width.
        self._selection: tuple[Position, Position] | None = None  # Where it began, and its end.
        self._pressed: tuple[QPointF, Position | None] | None = None
        self._wheeled = 0
        self.setVerticalScrollBar(MarkedScrollBar(self.ticks))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(2 * self.fontMetrics().height())
        self.viewport().setMouseTracking(True)

    def load(self, number: int, document: Document, keep_place: bool) -> None:
        self.number, self.blocks, self.layers = number, document.blocks, ()
        self.select(None)

    def zoom(self) -> float:
        raise NotImplementedError

    def set_zoom(self, zoom: float | None) -> None:
        raise NotImplementedError

    def visible(self) -> list[Stretch]:
        """The text on screen, with perhaps a little more."""
        raise NotImplementedError

    def areas(self, stretch: Stretch) -> Iterable[QRectF]:
        """In the viewport, one for each line. Lines far off screen are left out."""
        raise NotImplementedError

    def position_at(self, point: QPointF) -> Position | None:
        """The nearest gap between characters."""
        raise NotImplementedError

    def top(self) -> Position:
        raise NotImplementedError

    def reveal(self, position: Position, at_top: bool = False) -> None:
        raise NotImplementedError

    def depths(self, blocks: Sequence[int]) -> NDArray[np.float64]:
        """How far down the whole each block lies, from 0 to 1."""
        raise NotImplementedError

    def step_zoom(self, step: int) -> None:
        further = [zoom for zoom in ZOOMS[::step] if step * (zoom - self.zoom()) > 0.02]
        if further:
            self.set_zoom(further[0])

    def set_layers(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.viewport().update()
        self.verticalScrollBar().update()

    def marks(self) -> Iterator[tuple[Layer, Mark, QRectF]]:
        """Each line of each mark on screen, the lowest layer first."""
        visible, screen = self.visible(), QRectF(self.viewport().rect())
        for layer in self.layers:
            for block, start, end in visible:
                for mark in layer.in_block(self.number, block):
                    _, _, left, right, _ = mark.occurrence
                    if left < end and right > start:
                        areas = self.areas(Stretch(block, max(left, start), min(right, end)))
                        yield from ((layer, mark, a) for a in areas if a.intersects(screen))

    def ticks(self) -> Ticks:
        ticks = (tick for layer in self.layers for tick in layer.ticks(self.number).items())
        return [(look, self.depths(blocks)) for look, blocks in ticks]

    def select(self, ends: tuple[Position, Position] | None) -> None:
        self._selection = ends if ends and ends[0] != ends[1] else None
        self.viewport().update()
        self.selection_changed.emit()

    def selection(self) -> tuple[Position, Position] | None:
        return (min(self._selection), max(self._selection)) if self._selection else None

    def paint_marks(self, painter: QPainter, on_dark: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _, mark, area in self.marks():
            mark.look.paint(painter, area, on_dark)
        if ends := self.selection():
            for block, start, end in self.visible():
                first, last = max(ends[0], (block, start)), min(ends[1], (block, end))
                for area in self.areas(Stretch(block, first[1], last[1])) if first < last else ():
                    SELECTED.paint(painter, area, on_dark)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        point = event.position()
        if self._selection and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pressed = point, self._selection[0]
            self._extend_to(point)
        else:
            self._pressed = point, self.position_at(point)
            self.select(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not self._pressed:
            self.pointed.emit(point.toPoint())
        elif self._selection or _is_drag(point - self._pressed[0]):
            beyond = point.y() - min(max(point.y(), 0), self.viewport().height())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(beyond))
            self._extend_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not self._selection:
            self.clicked.emit(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self.select_word(event.position().toPoint())

    def select_word(self, point: QPoint) -> None:
        if position := self.position_at(QPointF(point)):
            block, offset = position
            words = _WORD.finditer(self.blocks[block].text, max(offset - 80, 0), offset + 80)
            if word := next((w for w in words if w.start() <= offset <= w.end()), None):
                self.select((Position(block, word.start()), Position(block, word.end())))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheeled += event.angleDelta().y()  # A touchpad sends small parts of a notch.
        if abs(self._wheeled) >= _WHEEL_NOTCH:
            self.step_zoom(1 if self._wheeled > 0 else -1)
            self._wheeled = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        places: dict[int, int] = {
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: bar.maximum(),
            Qt.Key.Key_Space: bar.value() + bar.pageStep(),
        }
        if event.key() in places:
            bar.setValue(places[event.key()])
        elif event.key() == Qt.Key.Key_Escape and self._selection:
            self.select(None)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Leave:
            self.pointed.emit(None)
        return super().viewportEvent(event)

    def _extend_to(self, point: QPointF) -> None:
        if self._pressed and self._pressed[1] and (position := self.position_at(point)):
            self.select((self._pressed[1], position))


def _is_drag(movement: QPointF) -> bool:
    return movement.manhattanLength() >= QApplication.startDragDistance() / 2
