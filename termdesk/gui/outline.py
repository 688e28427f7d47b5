"""The files of a set, and their headings."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from termdesk.domain.document import BlockKind, Document

_PLACE = Qt.ItemDataRole.UserRole


class Outline(QTreeWidget):
    chosen = Signal(int, int)  # A document and a block.

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setAccessibleName("Files and headings")
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self._documents: Sequence[Document] = ()
        self.currentItemChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)
        self.itemExpanded.connect(self._add_headings)

    def set_documents(self, documents: Sequence[Document]) -> None:
        with QSignalBlocker(self):
            self.clear()
        self._documents = documents
        names = Counter(document.path.name for document in documents)
        for number, document in enumerate(documents):
            path = document.path
            item = QTreeWidgetItem(self, ["/".join(path.parts[-1 - (names[path.name] > 1) :])])
            item.setData(0, _PLACE, (number, 0))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setExpanded(len(documents) == 1)

    def focusInEvent(self, event: QFocusEvent) -> None:
        with QSignalBlocker(self):  # Qt makes the first row current, which is no choice.
            super().focusInEvent(event)

    def _add_headings(self, file: QTreeWidgetItem) -> None:
        if file.parent() or file.childCount():
            return
        number = file.data(0, _PLACE)[0]
        above = [(0, file)]
        for position, block in enumerate(self._documents[number].blocks):
            if block.kind is BlockKind.HEADING:
                while above[-1][0] >= max(block.level, 1):
                    above.pop()
                item = QTreeWidgetItem(above[-1][1], [block.text])
                item.setData(0, _PLACE, (number, position))
                above.append((block.level, item))
        if file.childCount() == 1:  # A title, with the chapters beneath it.
            above[1][1].setExpanded(True)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.chosen.emit(*item.data(0, _PLACE))
