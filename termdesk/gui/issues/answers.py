"""The writer's answers to the current issue: their commands, keys and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from termdesk.app import settling
from termdesk.app.issues import MOST_NAMES, Issue, State
from termdesk.domain.decision import Edit
from termdesk.domain.finding import Name
from termdesk.gui.commands import button_for
from termdesk.gui.issues.listing import IssueTable
from termdesk.gui.issues.rivals import Rivals
from termdesk.gui.labels import column, menu_text, row
from termdesk.gui.panel import Panel

_LONGEST_NAME = 120


class Answers(QWidget):
    def __init__(self, panel: Panel, table: IssueTable, rivals: Rivals) -> None:
        super().__init__()
        self._panel, self._desk, self._table, self._rivals = panel, panel.desk, table, rivals
        self.answered: dict[str, str] = {}  # For a term's key, the issue that last changed it.
        self.typed = QLineEdit(placeholderText="Or type another name (N)", maxLength=_LONGEST_NAME)
        self.typed.setAccessibleName("Another name")
        for n in range(MOST_NAMES):
            offered = partial(self._offers, n)
            self._add(f"Choose Name &{n + 1}", partial(self._choose_nth, n), str(n + 1), offered)
        self._add("Type Another &Name", self.typed.setFocus, "N", partial(self._offers, 0))
        leave = self._add("&Different Things, or Leave as It Is", self._leave, "D", self._can_leave)
        skip = self._add("S&kip the Issue", self._skip, "S", lambda: table.rows)
        apart = self._add("Set One Name A&part", self._ask_apart, "P", rivals.separable)
        keep = self._add("Keep This Use as &It Is", self.keep_use, "K", rivals.stepper.current)
        reopen = self._add("Re&open the Issue", self._reopen, "U", self._reopening)
        self.leave = button_for(leave, "", "Never report this again")
        self.skip = button_for(skip, "Skip", "Go to the next issue")
        self.apart = button_for(apart, "Set Apart", "One of these names is a different thing")
        self.keep = button_for(keep, "", "The selected use stays as it is, whatever is chosen")
        self.reopen = button_for(reopen, "Reopen", "Take back the answer to this issue")
        layout = column(self, 5)
        layout.addLayout(row(self.typed, self.apart, self.reopen, stretch=self.typed))
        layout.addLayout(row(self.leave, self.keep, self.skip))
        self.typed.returnPressed.connect(self._choose_typed)
        rivals.picked.connect(self._choose_nth)

    def describe(self) -> None:
        issue, use = self._rivals.issue, self._rivals.stepper.current()
        differ = issue and settling.are_rival_terms(issue.finding)
        self.leave.setText("Different Things (D)" if differ else "Leave as It Is (D)")
        kept = use and self._rivals.is_excepted(use)
        self.keep.setText("Stop Keeping (K)" if kept else "Keep This Use (K)")
        self.typed.setVisible(self._offers(0))
        self.apart.setVisible(bool(self._rivals.separable()))
        self.reopen.setVisible(bool(self._reopening()))
        self._panel.commands.refresh()

    def keep_use(self) -> None:
        if (issue := self._rivals.issue) and (use := self._rivals.stepper.current()):
            kept, desk = self._rivals.is_excepted(use), self._desk
            change = settling.restore_use if kept else settling.except_use
            edits = change(issue.finding, use, desk.found.documents, desk.decisions)
            self._edit(issue, "Stop Keeping One Use" if kept else "Keep One Use", edits)

    def _add(
        self, text: str, run: Callable[[], object], key: str, when: Callable[[], object]
    ) -> QAction:
        return self._panel.command(text, run, key, when, within=self._panel)

    def _offers(self, number: int) -> bool:
        issue = self._rivals.issue
        return bool(issue and issue.takes_a_name and number < len(issue.finding.names))

    def _can_leave(self) -> bool:
        return bool(self._rivals.issue and self._rivals.issue.state is not State.LEFT)

    def _reopening(self) -> list[Edit]:
        return issue.reopening(self._desk.decisions) if (issue := self._rivals.issue) else []

    def _choose_nth(self, number: int) -> None:
        if (issue := self._rivals.issue) and self._offers(number):
            self._choose(issue, issue.finding.names[number].wording)

    def _choose_typed(self) -> None:
        wording = " ".join(self.typed.text().split())
        if (issue := self._rivals.issue) and any(map(str.isalnum, wording)):
            self.typed.clear()
            self._choose(issue, wording)

    def _choose(self, issue: Issue, wording: str) -> None:
        self._edit(issue, f"Choose “{wording}”", issue.choosing(wording, self._desk.decisions))
        self._table.advance()

    def _leave(self) -> None:
        if issue := self._rivals.issue:
            text = f"Leave “{issue.finding.names[0].wording}”"
            self._edit(issue, text, issue.leaving(self._desk.decisions))
            self._table.advance()

    def _skip(self) -> None:
        self._table.move_to(self._table.currentIndex().row() + 1)
        self._table.setFocus()

    def _reopen(self) -> None:
        if issue := self._rivals.issue:
            self._edit(issue, f"Reopen “{issue.finding.names[0].wording}”", self._reopening())
            self._table.setFocus()

    def _ask_apart(self) -> None:
        if issue := self._rivals.issue:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for number, name in enumerate(self._rivals.separable(), 1):
                text = f"&{number}  “{menu_text(name.wording)}” is a different thing"
                menu.addAction(text, partial(self._set_apart, issue, name))
            menu.popup(self.apart.mapToGlobal(self.apart.rect().bottomLeft()))

    def _set_apart(self, issue: Issue, name: Name) -> None:
        edits = settling.set_apart(issue.finding, name, self._desk.decisions)
        self._edit(issue, f"Set “{name.wording}” Apart", edits)
        self._table.setFocus()

    def _edit(self, issue: Issue, description: str, edits: Sequence[Edit]) -> None:
        self.answered |= {edit.key: issue.key for edit in edits}
        self._desk.edit(description, edits)
