"""The current term: its forms, its definition and its index heading, the last two editable."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from termdesk.app.reasons import reason
from termdesk.domain.decision import Edit
from termdesk.domain.term import Term
from termdesk.gui.desk import Desk
from termdesk.gui.labels import plain_label
from termdesk.gui.stepper import Stepper

_PAUSE_MS = 400
_FORMS_SHOWN = 6


class TermDetail(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._term: Term | None = None
        self._sentence = ""
        self._shown: dict[str, str] = {}
        self.forms = plain_label(wrap=False)
        self.forms.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.why = plain_label()
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.stepper = Stepper()
        self.definition = QPlainTextEdit(tabChangesFocus=True)
        self.definition.setFixedHeight(5 * self.fontMetrics().height() + 12)
        self.heading = QLineEdit()
        self.heading.setToolTip("A colon makes a subentry, as in “valves: relief”")
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        caption = plain_label("Why", wrap=False)
        caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.addRow(caption, self.why)
        layout.addRow("Written as", self.forms)
        layout.addRow("&Definition", self.definition)
        layout.addRow("Inde&x as", self.heading)
        layout.addRow(self.stepper)
        # Saved at each pause in typing, so there is never anything to confirm.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.definition.textChanged.connect(self._pause.start)
        self.heading.textChanged.connect(lambda: self._pause.start())
        desk.leaving.connect(self.save)
        desk.opened.connect(self._forget)
        self.show_term(None)

    def show_term(self, term: Term | None) -> None:
        same = term and self._term and term.key == self._term.key
        if not self.save() and same:
            return  # What could not be saved stays in the box, to be tried again.
        self._term = term
        self.setEnabled(term is not None)
        self.forms.setText(", ".join(term.forms[:_FORMS_SHOWN]) if term else "")
        self.why.setText(reason(term, self._desk.found.documents) if term else "")
        self.heading.setPlaceholderText(term.headword if term else "")
        self.definition.setPlaceholderText("Not defined in the document." if term else "")
        defined = term.definition if term else None
        self._sentence = defined.text(self._desk.found.documents) if defined else ""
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

    def save(self) -> bool:
        self._pause.stop()
        if (term := self._term) is None:
            return True
        typed, shown = self._typed(), self._shown
        self._shown = typed
        defaults = {"definition": self._sentence, "index_heading": ""}
        edits = [
            Edit(term.key, term.headword, field, None if text == defaults[field] else text or None)
            for field, text in typed.items()
            if text != shown[field]
        ]
        if edits and not self._desk.edit(f"Edit “{term.headword}”", edits):
            self._shown = shown
            return False
        return True

    def _forget(self) -> None:
        """What the last project could not save must not go into the next."""
        self._term = None

    def _typed(self) -> dict[str, str]:
        texts = self.definition.toPlainText(), self.heading.text()
        definition, heading = (" ".join(text.split()) for text in texts)
        return {"definition": definition, "index_heading": heading}
