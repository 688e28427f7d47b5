"""What the window shows before anything is open."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMargins, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from termdesk.app import preferences
from termdesk.bundled import RESOURCES
from termdesk.gui.labels import FAINT, column, embolden, faint_label, plain_label, row
from termdesk.gui.shell.recent import title_of
from termdesk.gui.table import Column, Table

_CENTRE = Qt.AlignmentFlag.AlignCenter
_FORMATS = "PDF, Word, OpenDocument, EPUB, HTML, Markdown, reStructuredText, AsciiDoc, DITA, "
_FORMATS += "DocBook, LaTeX and plain text"


class Welcome(QWidget):
    chosen = Signal(object)  # Paths that were open lately.

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        icon, name = QLabel(), plain_label("TermDesk")
        icon.setPixmap(QIcon(str(RESOURCES / "icon.svg")).pixmap(56))
        embolden(name, 2.2)
        purpose = "Finds a document’s terms, checks them, and drafts its glossary and index."
        self.zone = _DropZone(actions)
        self._recent_title = plain_label("Recent")
        embolden(self._recent_title)
        columns = [Column("Name", title_of, 32), Column("Folder", _folder, colour=self._faint)]
        self.recent = Table[Sequence[Path]]("Recent projects", columns, tuple)
        self.recent.horizontalHeader().hide()
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.recent.setCursor(Qt.CursorShape.PointingHandCursor)
        self.recent.clicked.connect(self._choose)
        self.recent.activated.connect(self._choose)
        layout = column(page := QWidget(), 8)
        page.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 96))
        layout.addStretch(2)
        for label in (icon, name, faint_label(f"{purpose}\nNothing leaves this computer.")):
            label.setAlignment(_CENTRE)
            layout.addWidget(label)
        for widget in (self.zone, self._recent_title):
            layout.addSpacing(14)
            layout.addWidget(widget)
        layout.addWidget(self.recent)
        layout.addStretch(3)
        self.setLayout(row(None, page, None))
        self.list_recent()

    def list_recent(self) -> None:
        self.recent.set_rows(recent := preferences.recent())
        self.recent.setFixedHeight(len(recent) * self.recent.rowHeight(0) + 4)
        for widget in (self._recent_title, self.recent):
            widget.setVisible(bool(recent))

    def _faint(self, _: object) -> QColor:
        return self.palette().color(FAINT)

    def _choose(self) -> None:
        if paths := self.recent.current():
            self.chosen.emit(paths)


class _DropZone(QFrame):
    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._lit = False
        invitation = plain_label("Drop a manual, textbook or RFP here")
        embolden(invitation, 1.15)
        buttons = [
            QPushButton(action.text().replace("&", ""), autoDefault=True) for action in actions
        ]
        for button, action in zip(buttons, actions, strict=True):
            button.setMinimumSize(button.sizeHint().grownBy(QMargins(10, 4, 10, 4)))
            button.clicked.connect(action.trigger)
        layout = column(self, 14, (28, 26, 28, 24))
        for label in (invitation, faint_label(_FORMATS, wrap=True)):
            label.setAlignment(_CENTRE)
            layout.addWidget(label)
        layout.insertLayout(1, row(None, *buttons, None))

    def light(self, lit: bool) -> None:
        self._lit = lit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = palette.link() if self._lit else palette.mid()
        painter.setPen(QPen(edge, 2, Qt.PenStyle.SolidLine if self._lit else Qt.PenStyle.DashLine))
        painter.setBrush(palette.base())
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)


def _folder(paths: Sequence[Path]) -> str:
    return str(paths[0].parent)
