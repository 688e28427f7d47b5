"""A strip above the document for errors and notices. It never blocks the window."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QToolButton

_MOST_LINES = 5


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setStyleSheet(
            "#banner { background: rgba(255, 170, 0, 60) }"
            "QPlainTextEdit { background: transparent; border: none }"
        )
        self._messages: list[str] = []
        self._notices: set[str] = set()
        self._text = QPlainTextEdit(readOnly=True)
        self._text.setAccessibleName("Messages")
        close = QToolButton()
        close.setText("Dismiss")
        close.clicked.connect(self.clear)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 2, 8, 2)
        layout.addWidget(self._text, 1)
        layout.addWidget(close)
        self.hide()

    def text(self) -> str:
        return self._text.toPlainText()

    def add(self, messages: Sequence[str]) -> None:
        """The latest come first."""
        self._messages = list(dict.fromkeys([*messages, *self._messages]))
        self._text.setPlainText("\n".join(self._messages))
        lines = min(len(self._messages) + 1, _MOST_LINES)
        self._text.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 10)
        self.setVisible(bool(self._messages))

    def set_notices(self, notices: Sequence[str]) -> None:
        """They replace the last reading's notices, and leave other messages alone."""
        self._messages = [message for message in self._messages if message not in self._notices]
        self._notices = set(notices)
        self.add(notices)

    def clear(self) -> None:
        self._messages = []
        self.add([])
