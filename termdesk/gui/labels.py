"""Small widgets. Qt guesses at rich text, and a document's words must never be taken for it."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QToolButton, QVBoxLayout, QWidget

FAINT = QPalette.ColorRole.PlaceholderText


def plain_label(text: str = "", wrap: bool = True) -> QLabel:
    label = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setText(text)
    return label


def faint_label(text: str = "", wrap: bool = False) -> QLabel:
    label = plain_label(text, wrap)
    label.setForegroundRole(FAINT)
    return label


def tip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


def menu_text(text: str, longest: int = 40) -> str:
    return (text if len(text) <= longest else text[:longest] + "…").replace("&", "&&")


def embolden(widget: QWidget, scale: float = 1) -> None:
    font = widget.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)


def flat_button(text: str, name: str, run: Callable[[], object]) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setText(text)
    button.setAccessibleName(name)
    button.setToolTip(name)
    button.clicked.connect(lambda: run())
    return button


def row(*parts: QWidget | None, stretch: QWidget | None = None) -> QHBoxLayout:
    """None is a gap that takes up the slack."""
    layout = QHBoxLayout()
    layout.setSpacing(6)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part, part is stretch)
    return layout


def column(owner: QWidget, spacing: int, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    return layout


class ShortLabel(QLabel):
    """One line that ends in an ellipsis where it would otherwise widen the window."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)
