"""A card that opens beside a mark when the pointer rests on it, and stays while it is in use."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

_REST_MS = 450
_LINGER_MS = 350  # Time enough to move the pointer on to the card.
_WIDTH_IN_DIGITS = 52


class Card(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.content: QWidget | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 10, 12, 10)
        self._area: QRect | None = None  # Of the mark under the pointer.
        self._make: Callable[[], QWidget | None] = lambda: None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._follow)
        self.hide()

    def offer(self, area: QRect | None, make: Callable[[], QWidget | None] = lambda: None) -> None:
        if area != self._area:
            self._area, self._make = area, make
            self._timer.start(_REST_MS if area else _LINGER_MS)

    def dismiss(self) -> None:
        self._timer.stop()
        self._area = None
        self._fill(None)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest and self.content:
            # It never shrinks, which could take it out from under the pointer.
            self._fit(max(self.height(), self.heightForWidth(self.width())), self.y())
        return super().event(event)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._timer.stop()
        self._area = None

    def leaveEvent(self, event: QEvent) -> None:
        self._timer.start(_LINGER_MS)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.palette().placeholderText().color())
        painter.setBrush(self.palette().toolTipBase())
        painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _fill(self, content: QWidget | None) -> None:
        if self.content:
            self._layout.removeWidget(self.content)
            self.content.hide()
            self.content.deleteLater()
        self.content = content
        if content:
            self._layout.addWidget(content)
            content.show()
        else:
            self.hide()

    def _follow(self) -> None:
        self._fill(self._make() if self._area else None)
        if self.content and (area := self._area):
            room = self._room()
            width = self.fontMetrics().horizontalAdvance("0" * _WIDTH_IN_DIGITS)
            self.setFixedWidth(width := min(width, room.width()))
            self.move(max(min(area.left() - 12, room.right() - width), room.left()), 0)
            height = self.heightForWidth(width)
            fits_below = area.bottom() + height < room.bottom()
            self._fit(height, area.bottom() + 4 if fits_below else area.top() - height - 3)
            self.show()
            self.raise_()

    def _room(self) -> QRect:
        return (self.parentWidget() or self).rect().adjusted(6, 6, -22, -6)

    def _fit(self, height: int, top: int) -> None:
        room = self._room()
        self.setFixedHeight(height)
        self.move(self.x(), max(min(top, room.bottom() - height), room.top()))
