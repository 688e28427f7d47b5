"""Steps through the places where a term or an issue occurs."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from termdesk.domain.term import Occurrence
from termdesk.gui.labels import plain_label


class Stepper(QWidget):
    moved = Signal(object)

    def __init__(self, key: str = "F3") -> None:
        super().__init__()
        self.noun = "Use"
        self._places: Sequence[Occurrence] = ()
        self._at = 0
        self.label = plain_label(wrap=False)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.label, 1)
        self.previous = self._button("Previous use", Qt.ArrowType.LeftArrow, f"Shift+{key}", -1)
        self.next = self._button("Next use", Qt.ArrowType.RightArrow, key, 1)
        layout.addWidget(self.previous)
        layout.addWidget(self.next)
        self.set_places(())

    def current(self) -> Occurrence | None:
        return self._places[self._at] if self._places else None

    def set_places(self, places: Sequence[Occurrence], start: Occurrence | None = None) -> None:
        """Starts at the first place that is not before `start`."""
        self._places = places
        later = (n for n, place in enumerate(places) if start is None or place[:3] >= start[:3])
        self._at = places.index(start) if start in places else next(later, 0)
        self.setEnabled(bool(places))
        self._describe()

    def _button(self, name: str, arrow: Qt.ArrowType, keys: str, step: int) -> QToolButton:
        button = QToolButton(arrowType=arrow)
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({keys})")
        button.setShortcut(QKeySequence(keys))
        button.clicked.connect(lambda: self._step(step))
        return button

    def _step(self, step: int) -> None:
        self._at = (self._at + step) % len(self._places)
        self._describe()
        self.moved.emit(self.current())

    def _describe(self) -> None:
        text = f"{self.noun} {self._at + 1} of {len(self._places)}"
        self.label.setText(text if self._places and self.noun else "")
