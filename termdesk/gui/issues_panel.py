"""The list of inconsistencies."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from termdesk.app import checking
from termdesk.domain.finding import Finding
from termdesk.domain.term import Occurrence
from termdesk.gui.desk import Desk
from termdesk.gui.labels import plain_label
from termdesk.gui.stepper import Stepper
from termdesk.gui.table import Column, Table


class IssuesPanel(QWidget):
    chosen = Signal(object, object)  # No term, and the occurrence to show, if any.
    selection_changed = Signal()  # `selected` has changed.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.selected: list[Finding] = []
        self.table = Table[Finding](
            "Issues",
            [
                Column("Written", lambda found: found.occurrences[0].text(desk.found.documents)),
                Column("Usually", lambda found: found.preferred or ""),
                Column("Kind", self._kind, 18),
            ],
            lambda found: found.key,
        )
        self.doubtful = QCheckBox("Show do&ubtful issues too")
        self.message = plain_label()
        self.stepper = Stepper()
        layout = QVBoxLayout(self)
        layout.addWidget(self.table, 1)
        for widget in (self.doubtful, self.message, self.stepper):
            layout.addWidget(widget)

        self.doubtful.toggled.connect(self._fill)
        self.table.picked.connect(self._on_pick)
        self.stepper.moved.connect(lambda occurrence: self.chosen.emit(None, occurrence))
        desk.results_changed.connect(self._fill)
        desk.decisions_changed.connect(self._fill)

    def show_finding(self, finding: Finding, occurrence: Occurrence) -> None:
        self.table.show_row(finding.key)
        self._show_current(occurrence)
        self.chosen.emit(None, occurrence)

    def _kind(self, finding: Finding) -> str:
        return f"{finding.rule}, new" if finding.key in self._desk.new else finding.rule

    def _fill(self) -> None:
        desk = self._desk
        self.selected = checking.standing(
            desk.findings,
            desk.analysis,
            desk.found.documents,
            desk.decisions,
            self.doubtful.isChecked(),
        )
        self.table.set_rows(self.selected)
        self._show_current(self.stepper.current())
        self.selection_changed.emit()

    def _show_current(self, start: Occurrence | None) -> None:
        finding = self.table.current()
        nothing = "No inconsistencies found." if self._desk.final and not self.selected else ""
        self.message.setText(finding.message if finding else nothing)
        self.stepper.set_places(finding.occurrences if finding else (), start)

    def _on_pick(self) -> None:
        self._show_current(None)
        self.chosen.emit(None, self.stepper.current())
