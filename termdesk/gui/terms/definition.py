"""A term's definition and its index heading, saved as they are typed."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from termdesk.app.hints import quoted_definition
from termdesk.domain.decision import Edit
from termdesk.domain.term import Term
from termdesk.gui.desk import Desk
from termdesk.gui.labels import column, plain_label, row

_PAUSE_MS = 400


class DefinitionEditor(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._term: Term | None = None
        self._sentence = ""
        self._shown: dict[str, str] = {}
        self.definition = QPlainTextEdit(tabChangesFocus=True)
        self.definition.setAccessibleName("Definition")
        self.definition.setMinimumHeight(3 * self.fontMetrics().height())
        self.heading = QLineEdit()
        self.heading.setAccessibleName("Index as")
        self.heading.setToolTip("A colon makes a subentry, as in “valves: relief”")
        caption = plain_label("Inde&x as", wrap=False)
        caption.setBuddy(self.heading)
        layout = column(self, 5)
        layout.addWidget(self.definition)
        layout.addLayout(row(caption, self.heading))
        # Saved at each pause in typing, so there is never anything to confirm.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.definition.textChanged.connect(self._pause.start)
        self.heading.textChanged.connect(lambda: self._pause.start())
        desk.leaving.connect(self.save)

    def show_term(self, term: Term | None) -> None:
        same = term and self._term and term.key == self._term.key
        self.save()
        self._term = term
        self.heading.setPlaceholderText(term.headword if term else "")
        self.definition.setPlaceholderText("Not defined in the document." if term else "")
        self._sentence = quoted_definition(term, self._desk.found.documents) if term else ""
        decision = self._desk.decisions.get(term.key) if term else None
        definition = (decision and decision.definition) or self._sentence
        heading = (decision and decision.index_heading) or ""
        # Setting the same text again would move the caret under the writer's hands.
        just_cleared = same and self.definition.hasFocus() and not self._typed()["definition"]
        if self._typed()["definition"] != definition and not just_cleared:
            self.definition.setPlainText(definition)
        if self._typed()["index_heading"] != heading:
            self.heading.setText(heading)
        self._shown = self._typed()

    def save(self) -> None:
        self._pause.stop()
        if (term := self._term) is None:
            return
        typed, shown = self._typed(), self._shown
        self._shown = typed
        defaults = {"definition": self._sentence, "index_heading": ""}
        edits = [
            Edit(term.key, term.headword, field, None if text == defaults[field] else text or None)
            for field, text in typed.items()
            if text != shown[field]
        ]
        self._desk.edit(f"Edit “{term.headword}”", edits)

    def _typed(self) -> dict[str, str]:
        texts = self.definition.toPlainText(), self.heading.text()
        definition, heading = (" ".join(text.split()) for text in texts)
        return {"definition": definition, "index_heading": heading}
