"""The outline, the document and the lists, side by side and linked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget

from termdesk.domain.decision import Verdict
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding
from termdesk.gui.desk import Desk
from termdesk.gui.document_view import DocumentView
from termdesk.gui.issues_panel import IssuesPanel
from termdesk.gui.marks import Mark, Marks
from termdesk.gui.outline import Outline
from termdesk.gui.terms_panel import TermsPanel


class Workspace(QSplitter):
    def __init__(self, desk: Desk) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self._desk = desk
        self.outline, self.view = Outline(), DocumentView()
        self.terms, self.issues = TermsPanel(desk), IssuesPanel(desk)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.terms, "Terms")
        self.tabs.addTab(self.issues, "Issues")
        for widget in (self.outline, self.view, self.tabs):
            self.addWidget(widget)
        self.setStretchFactor(1, 1)
        self.setSizes([210, 640, 430])

        desk.documents_changed.connect(self._show_documents)
        self.outline.chosen.connect(self.view.go_to_block)
        self.view.mark_clicked.connect(self._show_in_list)
        self.terms.chosen.connect(self.view.choose)
        self.issues.chosen.connect(self.view.choose)
        self.terms.selection_changed.connect(self._highlight)
        self.issues.selection_changed.connect(self._highlight)

    def shown_document(self) -> Document | None:
        documents = self._desk.found.documents
        return documents[self.view.number] if self.view.number < len(documents) else None

    def _show_documents(self) -> None:
        # The lists still hold places in the old text until the desk announces its results.
        self.terms.highlighted, self.issues.selected = [], []
        self.view.set_documents(self._desk.found.documents)
        self.outline.set_documents(self._desk.found.documents)

    def _highlight(self) -> None:
        decisions = self._desk.decisions.values()
        accepted = {decision.key for decision in decisions if decision.verdict is Verdict.ACCEPTED}
        self.view.set_marks(Marks(self.terms.highlighted, self.issues.selected), accepted)
        self.tabs.setTabText(0, f"Terms ({len(self.terms.selected):,})")
        self.tabs.setTabText(1, f"Issues ({len(self.issues.selected):,})")

    def _show_in_list(self, mark: Mark) -> None:
        if isinstance(mark.subject, Finding):
            self.tabs.setCurrentWidget(self.issues)
            self.issues.show_finding(mark.subject, mark.occurrence)
        else:
            self.tabs.setCurrentWidget(self.terms)
            self.terms.show_term(mark.subject, mark.occurrence)
            self.terms.table.setFocus()
