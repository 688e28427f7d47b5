import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QLineEdit

from termdesk.gui.window import Window

PATIENCE = 60_000


class Writer:
    """Works one real window as its user would."""

    def __init__(self, qtbot):
        self.qtbot, self.window = qtbot, Window()
        qtbot.addWidget(self.window)
        self.window.show()
        self.desk, space = self.window.desk, self.window.workspace
        self.view, self.terms, self.issues = space.view, space.terms, space.issues

    def open(self, *paths):
        self.window.open(paths)
        return self.wait()

    def wait(self):
        self.until(lambda: not self.desk.supervisor.busy)
        return self

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def listed(self, table=None):
        """Each row's cells, by its first."""
        model = (table or self.terms.table).model()
        columns = range(model.columnCount())
        rows = ([model.index(r, c).data() for c in columns] for r in range(model.rowCount()))
        return {row[0]: row[1:] for row in rows}

    def status(self, term):
        return self.listed()[term][-1]

    def pick(self, name, table=None):
        table = table or self.terms.table
        index = table.model().index(list(self.listed(table)).index(name), 0)
        table.scrollTo(index)
        self.click(table.viewport(), table.visualRect(index).center())

    def click(self, widget, point=None):
        self.qtbot.mouseClick(
            widget, Qt.MouseButton.LeftButton, pos=point or widget.rect().center()
        )

    def highlighted(self):
        return {selection.cursor.selectedText() for selection in self.view.extraSelections()}

    def click_word(self, word):
        highlights = self.view.extraSelections()
        cursor = next(QTextCursor(h.cursor) for h in highlights if h.cursor.selectedText() == word)
        cursor.setPosition(cursor.selectionStart() + 2)
        self.click(self.view.viewport(), self.view.cursorRect(cursor).center())

    def dialog(self, kind):
        self.until(lambda: any(d.isVisible() for d in self.window.findChildren(kind)))
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    def choose_file(self, command, path):
        self.window.commands[command].trigger()
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.until(lambda: self.window.status.currentMessage() != "Exporting…")


@pytest.fixture
def new_writer(qtbot):
    return lambda: Writer(qtbot)


@pytest.fixture
def writer(new_writer):
    return new_writer()
