"""What the index editor asks: some words, or another entry."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from termdesk.app.index_outline import Line, Path, matching
from termdesk.gui.dialogs import Question
from termdesk.gui.index.tree import EntryTree


class WordsDialog(Question):
    def __init__(
        self, parent: QWidget, title: str, text: str, given: str, then: Callable[[str], None]
    ) -> None:
        words = QLineEdit(given)
        words.selectAll()
        super().__init__(parent, title, text, {"&Words": words})
        self.words = words
        self.accepted.connect(lambda: then(words.text()))
        self.open()


class EntryDialog(Question):
    """Typing narrows the list, and the arrow keys move through it."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        lines: Mapping[Path, Line],
        then: Callable[[Path, bool], None],
        choice: str = "",
    ) -> None:
        search, tree = QLineEdit(), EntryTree("Entries to choose from", editable=False)
        box = QCheckBox(choice)
        fields: dict[str, QWidget] = {"&Find": search, "&Entry": tree}
        super().__init__(parent, title, text, fields | ({"": box} if choice else {}))
        self.search, self.tree, self.choice, self._lines, self._then = (
            search,
            tree,
            box,
            lines,
            then,
        )
        tree.placeholder = "No entry matches."
        tree.setMinimumHeight(280)
        tree.doubleClicked.connect(self.accept)
        search.textChanged.connect(self._narrow)
        self._narrow("")
        self.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self.tree.move_to(max(self.tree.currentIndex().row() + step, 0))
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        if line := self.tree.current():
            self._then(line.path, self.choice.isChecked())
            super().accept()
        else:
            self.problem.setText("Choose an entry.")

    def _narrow(self, text: str) -> None:
        self.tree.set_rows(lines := matching(self._lines, text))
        if sought := text.strip().casefold():
            names = [line.name.casefold() for line in lines]
            fits = [
                (name != sought, not name.startswith(sought), sought not in name) for name in names
            ]
            self.tree.move_to(min(range(len(fits)), key=fits.__getitem__, default=0))
