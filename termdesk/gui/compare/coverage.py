"""A bar for each section of the solicitation: how many of its terms the proposal takes up."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from termdesk.domain.comparison import Coverage, Status
from termdesk.export.comparison.report import Report
from termdesk.gui.compare.comparer import Comparer
from termdesk.gui.compare.listing import LOOKS, Link, Listing
from termdesk.gui.document.marks import CHOSEN, Mark
from termdesk.gui.labels import plain_label
from termdesk.gui.table import Column, Index, Table

_ON_BAR = QColor("#15171a")
_PALER = 118


class CoverageChart(Listing[Coverage]):
    title = "Coverage"
    of_proposal = ("With a passage",)

    def __init__(self, comparer: Comparer, marks: Callable[[], Iterable[Mark]]) -> None:
        columns: list[Column[Coverage]] = [
            Column("Section", lambda row: self.report.section(row.section), 34),
            Column("Terms", lambda row: row.terms),
            Column("Requirements", lambda row: row.requirements, 14, numeric=True),
            Column("With a passage", lambda row: row.with_passage, 15, numeric=True),
        ]
        super().__init__(comparer, columns, lambda row: row.section, {"All": lambda _: True})
        self._marks = marks
        self._bars = _Bars(self.table)
        self.table.setItemDelegateForColumn(1, self._bars)
        self._legend = plain_label(wrap=False)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        swatches = (f"<font color='{LOOKS[s].colour.name()}'>■</font> {s}" for s in Status)
        self._legend.setText("&nbsp; ".join(swatches))
        self.controls.addWidget(self._legend)

    def show_report(self, report: Report | None) -> None:
        rows = report.comparison.coverage if report else ()
        self._bars.widest = max((row.terms for row in rows), default=0) or 1
        self._legend.setVisible(bool(report and report.has_proposal))
        super().show_report(report)

    def count(self) -> None:
        return None

    def rows(self) -> Sequence[Coverage]:
        return self.report.comparison.coverage

    def marks(self) -> Iterable[Mark]:
        return self._marks()

    def link(self, row: Coverage) -> Link:
        terms, requirements = f"Terms: {row.terms}", f"Requirements: {row.requirements}"
        if self.report.has_proposal:
            terms += f" ({row.used} used, {row.reworded} reworded, {row.missing} missing)"
            requirements += f" ({row.with_passage} with a passage to look at)"
        name = self.report.section(row.section)
        return Link(name, [terms, requirements], [row.section.start], nouns=("", ""))


class _Bars(QStyledItemDelegate):
    """The parts keep one order and bear their counts, for those who cannot tell the colours."""

    def __init__(self, table: Table[Coverage]) -> None:
        super().__init__(table)
        self._table, self.widest = table, 1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._table.rows[index.row()]
        counts = zip(Status, (row.used, row.reworded, row.missing), strict=True)
        parts = [(LOOKS[status], count) for status, count in counts if count]
        room = QRectF(option.rect).adjusted(4, 3, -8, -3)
        left = room.left()
        painter.save()
        for look, count in parts or [(CHOSEN, row.terms)] * bool(row.terms):
            width = room.width() * count / self.widest
            bar = QRectF(left, room.top(), max(width - 1, 1), room.height())
            painter.fillRect(bar, look.colour.lighter(_PALER))
            if option.fontMetrics.horizontalAdvance(str(count)) < width - 1:
                painter.setPen(_ON_BAR)
                painter.drawText(bar, Qt.AlignmentFlag.AlignCenter, str(count))
            left += width
        painter.restore()
