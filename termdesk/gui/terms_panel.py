"""The list of terms, where the writer accepts and rejects them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from termdesk.app import review
from termdesk.app.highlighting import highlighted
from termdesk.domain.decision import Edit, Verdict
from termdesk.domain.term import ListedTerm, Occurrence, Purpose, Term
from termdesk.gui.desk import Desk
from termdesk.gui.table import Column, Table
from termdesk.gui.term_detail import TermDetail

_PURPOSES = {
    "For a glossary": Purpose.GLOSSARY,
    "For an index": Purpose.INDEX,
    "All terminology": Purpose.TERMINOLOGY,
}
_VERDICTS = {Verdict.ACCEPTED: "✓ accepted", Verdict.REJECTED: "✕ rejected"}


class TermsPanel(QWidget):
    chosen = Signal(object, object)  # The term, and the occurrence to show, if any.
    selection_changed = Signal()  # `selected` or `highlighted` has changed.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ranked: list[ListedTerm] = []
        self._kept: str | None = None
        self.selected: list[Term] = []
        self.highlighted: list[Term] = []
        self.purpose = QComboBox()
        self.purpose.setAccessibleName("What the terms are for")
        self.purpose.addItems(list(_PURPOSES))
        self.search = QLineEdit(placeholderText="Find a term", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a term")
        self.everything = QCheckBox("Show &unlikely terms too")
        self.table = Table[ListedTerm](
            "Terms",
            [
                Column("Term", lambda row: row.term.headword),
                Column("Uses", lambda row: row.term.count, 7),
                Column("Score", lambda row: row.score, 8, "{:.2f}".format),
                Column("Status", self._status, 13),
            ],
            lambda row: row.term.key,
        )
        self.detail = TermDetail(desk)
        self.accept = self._button("Accept", "A", Verdict.ACCEPTED)
        self.reject = self._button("Reject", "R", Verdict.REJECTED)
        self.undecide = self._button("Undecide", "U", None)
        layout = QVBoxLayout(self)
        layout.addLayout(_row(self.purpose, self.search))
        layout.addWidget(self.table, 1)
        layout.addWidget(self.everything)
        layout.addLayout(_row(self.accept, self.reject, self.undecide))
        layout.addWidget(self.detail)

        self.purpose.currentIndexChanged.connect(self._rank)
        self.search.textChanged.connect(self._fill)
        self.everything.toggled.connect(self._fill)
        self.table.picked.connect(self._on_pick)
        self.detail.stepper.moved.connect(self._announce)
        desk.opened.connect(self._start_afresh)
        desk.results_changed.connect(self._rerank)
        desk.decisions_changed.connect(self._on_decisions)

    def show_term(self, term: Term, occurrence: Occurrence) -> None:
        if not self.table.show_row(term.key):
            self.search.clear()
            self.table.show_row(term.key)
        self._show_current(occurrence)
        self._announce(occurrence)

    def _button(self, name: str, key: str, verdict: Verdict | None) -> QPushButton:
        button = QPushButton(name)
        button.setToolTip(f"{name} the selected terms ({key} in the list)")
        button.clicked.connect(lambda: self._decide(name, verdict))
        shortcut = QShortcut(
            QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut
        )
        shortcut.activated.connect(button.click)
        return button

    def _decide(self, name: str, verdict: Verdict | None) -> None:
        if terms := [row.term for row in self.table.selected()]:
            following = self.table.currentIndex().row() + 1
            edits = [Edit(term.key, term.headword, "verdict", verdict) for term in terms]
            subject = f"“{terms[0].headword}”" if len(terms) == 1 else f"{len(terms)} terms"
            if self._desk.edit(f"{name} {subject}", edits):
                self.table.move_to(following)
            self.table.setFocus()

    def _status(self, row: ListedTerm) -> str:
        if verdict := review.verdict(row.term, self._desk.decisions):
            return _VERDICTS[verdict]
        if row.term.key in self._desk.new:
            return "new"
        return "" if row.selected else "unlikely"

    def _purpose(self) -> Purpose:
        return _PURPOSES[self.purpose.currentText()]

    def _start_afresh(self) -> None:
        self._ranked, self._kept = [], None
        self.table.set_rows([])
        self.detail.show_term(None)
        self.search.clear()

    def _rerank(self) -> None:
        """New results never take away the row that the writer is working on."""
        self._kept = row.term.key if (row := self.table.current()) else None
        self._rank()

    def _rank(self) -> None:
        """The order leaves decisions out, so that a row stays put when it is decided."""
        self._ranked = review.term_list(self._desk.terms, self._purpose(), {})
        self._on_decisions()
        self._show_current(self.detail.stepper.current())

    def _on_decisions(self) -> None:
        purpose, decisions = self._purpose(), self._desk.decisions
        self.selected = [t for t in self._desk.terms if review.is_selected(t, purpose, decisions)]
        self.highlighted = highlighted(
            self.selected, purpose, decisions, self._desk.found.documents
        )
        self._fill()
        self.selection_changed.emit()

    def _fill(self) -> None:
        wanted, decided = self.search.text().strip().casefold(), self._desk.decisions
        if wanted:
            rows = [row for row in self._ranked if wanted in "\n".join(row.term.forms).casefold()]
        elif self.everything.isChecked():
            rows = self._ranked
        else:
            kept = {*decided, self._kept}
            rows = [row for row in self._ranked if row.selected or row.term.key in kept]
        self.table.set_rows([row for row in rows if row.term.count])
        row = self.table.current()
        self.detail.show_term(row.term if row else None)

    def _show_current(self, start: Occurrence | None) -> None:
        row = self.table.current()
        self.detail.show_term(row.term if row else None)
        self.detail.stepper.set_places(list(row.term.occurrences()) if row else (), start)

    def _on_pick(self) -> None:
        row = self.table.current()
        self._show_current(row.term.definition if row else None)
        self._announce(self.detail.stepper.current())

    def _announce(self, occurrence: Occurrence | None) -> None:
        row = self.table.current()
        self.chosen.emit(row.term if row else None, occurrence)


def _row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout
