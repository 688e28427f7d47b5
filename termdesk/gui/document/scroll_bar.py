"""A scroll bar that shows where the marks are."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollBar, QStyle, QStyleOptionSlider

from termdesk.gui.document.marks import Look

Ticks = Iterable[tuple[Look, NDArray[np.float64]]]  # As fractions of the whole length.
_TICK = 3


class MarkedScrollBar(QScrollBar):
    def __init__(self, ticks: Callable[[], Ticks]) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.ticks = ticks

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.initStyleOption(option := QStyleOptionSlider())
        control, part = QStyle.ComplexControl.CC_ScrollBar, QStyle.SubControl.SC_ScrollBarGroove
        groove = self.style().subControlRect(control, option, part, self)
        lane, painter = (groove.width() - 2) // 3, QPainter(self)
        painter.setPen(Qt.PenStyle.NoPen)
        for look, fractions in self.ticks():
            left = groove.left() + 1 + lane * (look.lane or 0)
            slots = np.unique((fractions * (groove.height() / _TICK - 1)).astype(int)).tolist()
            painter.setBrush(look.colour)
            painter.drawRects([QRect(left, groove.top() + _TICK * n, lane, _TICK) for n in slots])
