"""Highlights: how each kind looks, and which lie in a block."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from termdesk.domain.term import Occurrence


class Stroke(Enum):
    NONE = auto()
    DOTS = auto()
    LINE = auto()
    WAVE = auto()
    BOX = auto()
    HEAVY_BOX = auto()


@dataclass(frozen=True, eq=False)
class Look:
    """Each has a stroke of its own, since not every reader can tell the colours apart."""

    colour: QColor
    stroke: Stroke
    tint: int  # How opaque the fill is, out of 255.
    lane: int | None = None  # Where it ticks the scroll bar: 0, 1 or 2 from the left.

    def paint(self, painter: QPainter, area: QRectF, on_dark: bool) -> None:
        fill = QColor(self.colour)
        fill.setAlpha(round(self.tint * (0.75 if on_dark else 1)))
        area = area.adjusted(-1, 0, 1, 0)
        pen = QPen(self.colour if on_dark else self.colour.darker(140), 1.2)
        pen.setWidthF(2 if self.stroke is Stroke.HEAVY_BOX else 1.2)
        painter.setPen(pen if self.stroke in (Stroke.BOX, Stroke.HEAVY_BOX) else Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(area, 2, 2)
        left, right, foot = round(area.left()), round(area.right()), round(area.bottom()) + 0.5
        pen.setStyle(Qt.PenStyle.DotLine if self.stroke is Stroke.DOTS else Qt.PenStyle.SolidLine)
        pen.setWidthF(2 if self.stroke is Stroke.LINE else 1.2)
        painter.setPen(pen)
        if self.stroke is Stroke.WAVE:
            crests = enumerate(range(left, right + 1, 3))
            painter.drawPolyline([QPointF(x, foot + (1.5 if n % 2 else -1)) for n, x in crests])
        elif self.stroke in (Stroke.DOTS, Stroke.LINE):
            painter.drawLine(QLineF(left + 1, foot, right - 1, foot))


CANDIDATE = Look(QColor(240, 185, 20), Stroke.DOTS, 62)
ACCEPTED = Look(QColor(60, 190, 110), Stroke.LINE, 55)
PROBLEM = Look(QColor(255, 85, 85), Stroke.WAVE, 35, lane=2)
CHOSEN = Look(QColor(80, 155, 255), Stroke.BOX, 50, lane=0)
CURRENT = Look(QColor(80, 155, 255), Stroke.HEAVY_BOX, 70)
FOUND = Look(QColor(205, 115, 255), Stroke.BOX, 45, lane=1)
SELECTED = Look(QColor(60, 135, 250), Stroke.NONE, 90)


class Mark(NamedTuple):
    occurrence: Occurrence
    look: Look
    subject: Any = None  # What it stands for, such as a term or a finding.


class Layer:
    """A set of marks. Where there are too many to list, a subclass finds them block by block."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self._marks: dict[tuple[int, int], list[Mark]] = defaultdict(list)
        self._ticks: dict[int, dict[Look, list[int]]] = defaultdict(lambda: defaultdict(list))
        for mark in marks:
            document, block = where = mark.occurrence[:2]
            self._marks[where].append(mark)
            if mark.look.lane is not None:
                self._ticks[document][mark.look].append(block)

    def in_block(self, document: int, block: int) -> Sequence[Mark]:
        return self._marks.get((document, block), ())

    def ticks(self, document: int) -> Mapping[Look, Sequence[int]]:
        """The blocks to mark on the scroll bar."""
        return self._ticks.get(document, {})
