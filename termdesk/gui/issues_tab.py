"""Fits the list of inconsistencies into the workspace."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from termdesk.gui.document.marks import PROBLEM, Layer, Mark
from termdesk.gui.issues_panel import IssuesPanel
from termdesk.gui.labels import plain_label
from termdesk.gui.panel import Host, Panel


class IssuesTab(Panel):
    title = "Issues"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.list = IssuesPanel(self.desk)
        self.main_list = self.list.table
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list)
        self.list.chosen.connect(lambda _, occurrence: self.view.choose(None, occurrence))
        self.list.selection_changed.connect(self._on_listing)
        self._marked = self.list.selected
        self._layer = Layer()

    def count(self) -> int | None:
        return len(self.list.selected) if self.desk.terms else None

    def layer(self) -> Layer:
        return self._layer

    def show_mark(self, mark: Mark) -> None:
        self.list.show_finding(mark.subject, mark.occurrence)

    def explain(self, mark: Mark) -> QWidget:
        return plain_label(mark.subject.message)

    def _on_listing(self) -> None:
        if self.list.selected != self._marked:
            self._marked = found = self.list.selected
            self._layer = Layer(Mark(use, PROBLEM, f) for f in found for use in f.occurrences)
        self.changed.emit()
