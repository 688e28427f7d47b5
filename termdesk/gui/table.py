"""A read-only table of rows, for the term and issue lists."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Column(NamedTuple, Generic[Row]):
    title: str
    value: Callable[[Row], Any]
    width: int | None = None  # In digits. None takes what is left.
    text: Callable[[Any], str] = str


class _Model(QAbstractTableModel, Generic[Row]):
    def __init__(self, columns: Sequence[Column[Row]]) -> None:
        super().__init__()
        self.columns = columns
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_title = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.columns[section].title if is_title else None

    def data(self, index: Index, role: int = 0) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        column = self.columns[index.column()]
        return column.text(column.value(self.rows[index.row()]))


class Table(QTableView, Generic[Row]):
    picked = Signal()

    def __init__(
        self, name: str, columns: Sequence[Column[Row]], key: Callable[[Row], str]
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._model, self._key = _Model(columns), key
        self._given: Sequence[Row] = ()
        self._quiet = False
        self.setModel(self._model)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for number, column in enumerate(columns):
            if column.width:
                header.resizeSection(
                    number, self.fontMetrics().horizontalAdvance("0" * column.width)
                )
            else:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(lambda: self.set_rows(self._given))
        self.selectionModel().currentRowChanged.connect(self._on_current)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def set_rows(self, rows: Sequence[Row]) -> None:
        """The current row stays current if it is still there."""
        current, self._given = self.current(), rows
        header, scrolled = self.horizontalHeader(), self.verticalScrollBar().value()
        if (section := header.sortIndicatorSection()) >= 0:
            value = self._model.columns[section].value
            backwards = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=lambda row: _folded(value(row)), reverse=backwards)
        self._model.beginResetModel()
        self._model.rows = list(rows)
        self._model.endResetModel()
        self.verticalScrollBar().setValue(scrolled)
        if current is not None:
            self.show_row(self._key(current))

    def current(self) -> Row | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def selected(self) -> list[Row]:
        ranges = self.selectionModel().selection().toList()
        return [self.rows[n] for part in ranges for n in range(part.top(), part.bottom() + 1)]

    def show_row(self, key: str) -> bool:
        """Makes a row current, without `picked`."""
        number = next((n for n, row in enumerate(self.rows) if self._key(row) == key), None)
        if number is not None:
            self._quiet = True
            self.move_to(number)
            self._quiet = False
        return number is not None

    def move_to(self, number: int) -> None:
        if self.rows:
            index = self._model.index(min(number, len(self.rows) - 1), 0)
            flags = self.selectionModel().SelectionFlag
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would pick the first row, and so take the reader away from their place."""
        if self.currentIndex().isValid():
            super().focusInEvent(event)

    def _on_current(self) -> None:
        if not self._quiet:
            self.picked.emit()


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
