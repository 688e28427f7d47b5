"""What the window shows before anything is open."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QPushButton, QVBoxLayout, QWidget


class Welcome(QWidget):
    def __init__(self, actions: Iterable[QAction]) -> None:
        super().__init__()
        centre = Qt.AlignmentFlag.AlignCenter
        layout = QVBoxLayout(self)
        layout.addStretch(2)
        text = (
            "<h1>TermDesk</h1><p>Open a manual, textbook or RFP, or drop one here.<br>"
            "Nothing leaves this computer.</p>"
        )
        layout.addWidget(QLabel(text, alignment=centre))
        layout.addSpacing(12)
        for action in actions:
            button = QPushButton(action.iconText())
            button.setMinimumWidth(220)
            button.clicked.connect(action.trigger)
            layout.addWidget(button, alignment=centre)
        layout.addStretch(3)
