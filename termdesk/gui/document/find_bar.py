"""Finds words in the documents as they are typed."""

from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from termdesk.app.searching import MOST_MATCHES, search
from termdesk.app.steps import Steps, mapped
from termdesk.domain.term import Occurrence
from termdesk.gui.background.chores import Chores
from termdesk.gui.desk import Desk
from termdesk.gui.document.marks import FOUND, Layer, Mark
from termdesk.gui.document.shelf import Shelf
from termdesk.gui.labels import faint_label, flat_button, row

_STEPPING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F3)


class FindBar(QWidget):
    changed = Signal()  # Its layer.
    reached = Signal(object)
    closed = Signal()

    def __init__(
        self, desk: Desk | Shelf, reading_place: Callable[[], tuple[int, int, int]]
    ) -> None:
        super().__init__()
        self._desk, self._reading_place = desk, reading_place
        self.layer = Layer()
        self._matches: list[Occurrence] = []
        self._at = 0
        self._searching = Chores(self)
        self.box = QLineEdit(placeholderText="Find in the document", clearButtonEnabled=True)
        self.box.setAccessibleName("Find in the document")
        self.box.installEventFilter(self)
        self.tally = faint_label()
        back = flat_button("↑", "Previous match (Shift+Enter)", lambda: self._step(-1))
        on = flat_button("↓", "Next match (Enter)", lambda: self._step(1))
        close = flat_button("✕", "Close (Esc)", self.dismiss)
        self.setLayout(layout := row(self.box, self.tally, back, on, close, stretch=self.box))
        layout.setContentsMargins(8, 0, 8, 4)
        self.box.textChanged.connect(lambda: self._searching.replace(self._search(go=True)))
        self.hide()

    def ask(self, words: str) -> None:
        self.show()
        self.box.setText(words or self.box.text())
        self.box.setFocus()
        self.box.selectAll()

    def dismiss(self) -> None:
        self.box.clear()
        self.hide()
        self.closed.emit()

    def search_again(self) -> None:
        self.layer, self._matches = Layer(), []
        self._searching.replace(self._search(go=False))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() in (*_STEPPING, Qt.Key.Key_Escape)):
            return False
        event.accept()  # So F3 is not taken as the shortcut for a term's next use.
        if event.type() is QEvent.Type.KeyPress and event.key() in _STEPPING:
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.type() is QEvent.Type.KeyPress:
            self.dismiss()
        return True

    def _search(self, go: bool) -> Steps[None]:
        matches = yield from search(self.box.text(), self._desk.found.documents)
        self.layer = Layer((yield from mapped(lambda match: Mark(match, FOUND), matches)))
        yield
        self._matches = matches
        self._at = bisect_left(matches, self._reading_place()) % len(matches) if matches else 0
        self._announce(go)
        self.changed.emit()

    def _step(self, step: int) -> None:
        self._searching.finish()
        if self._matches:
            self._at = (self._at + step) % len(self._matches)
            self._announce(go=True)

    def _announce(self, go: bool) -> None:
        count = len(self._matches)
        tally = f"{self._at + 1:,} of {count:,}{'+' * (count == MOST_MATCHES)}"
        self.tally.setText(tally if count else "Not found" if self.box.text().strip() else "")
        if go and count:
            self.reached.emit(self._matches[self._at])
