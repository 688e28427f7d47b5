"""What the Index and Glossary tabs share: a list over a detail, remade only while it is on show."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from termdesk.domain.term import Occurrence
from termdesk.gui.background.binder import Binder
from termdesk.gui.labels import column
from termdesk.gui.panel import Host, Panel
from termdesk.gui.table import Table


class BookPanel(Panel):
    def __init__(self, host: Host, binder: Binder[Any], table: Table[Any]) -> None:
        super().__init__(host)
        self._binder, self.main_list = binder, table
        self.search = QLineEdit(placeholderText="Find an entry", clearButtonEnabled=True)
        self.search.setAccessibleName(f"Find in the {self.title.lower()}")
        table.setSelectionMode(Table.SelectionMode.SingleSelection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.search.textChanged.connect(self.refill)
        self.desk.opened.connect(self.search.clear)
        self.desk.supervisor.busy_changed.connect(self._explain_emptiness)
        binder.changed.connect(self._on_book)

    def refill(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._binder.watch(True)
        self.refill()

    def hideEvent(self, event: QHideEvent) -> None:
        self._binder.watch(False)

    def why_no_book(self) -> str:
        if self._binder.problem:
            return self._binder.problem
        if self.desk.final or self.desk.terms or self.desk.busy:
            return f"Drafting the {self.title.lower()}…"
        return "The analysis did not finish."

    def go(self, place: Occurrence | None) -> None:
        if place and self._binder.fits_text:
            self.view.choose(None, place)

    def arrange(
        self, above: Sequence[QLayout], buttons: QLayout, detail: QWidget, height: int
    ) -> None:
        upper = column(listing := QWidget(), 5, (0, 0, 0, 4))
        for layout in above:
            upper.addLayout(layout)
        upper.addWidget(self.main_list, 1)
        upper.addLayout(buttons)
        self.stack((listing, 2, 650 - height), (detail, 1, height))

    def _explain_emptiness(self) -> None:
        if not self._binder.book:
            self.refill()

    def _on_book(self) -> None:
        if self.isVisible() or not self._binder.book:
            self.refill()
        self.changed.emit()
