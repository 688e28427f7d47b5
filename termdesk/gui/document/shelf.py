"""Documents for a view to show that are not the desk's own."""

from PySide6.QtCore import QObject, Signal

from termdesk.app.reading import DocumentSet
from termdesk.gui.desk import Desk


class Shelf(QObject):
    """It stands in for the desk. A document without blocks only keeps the others' numbers."""

    approaching = Signal(object)
    documents_changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self.found = DocumentSet()
        self.project, self.passwords = desk.project, desk.passwords
