"""The index's order, layout and length, which are kept in the project."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from termdesk.domain.index import IndexOptions, Layout, Order
from termdesk.gui.desk import Desk
from termdesk.gui.labels import row

_ORDERS = {"Word by word": Order.WORD_BY_WORD, "Letter by letter": Order.LETTER_BY_LETTER}
_LAYOUTS = {"Indented": Layout.INDENTED, "Run-in": Layout.RUN_IN}
_LONGEST = 50_000


class _Length(QSpinBox):
    drafted = 0

    def stepBy(self, steps: int) -> None:
        """From the length that the index has now, and not from nothing."""
        self.setValue((self.value() or self.drafted) + steps * self.singleStep())


class OptionsBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.order, self.setting, self.length = QComboBox(), QComboBox(), _Length()
        self.order.addItems(list(_ORDERS))
        self.setting.addItems(list(_LAYOUTS))
        self.length.setRange(0, _LONGEST)
        self.length.setSingleStep(25)
        self.length.setKeyboardTracking(False)
        self.length.setSpecialValueText("Automatic length")
        self.length.setSuffix(" entries")
        for widget, name, hint in (
            (self.order, "Order", "Word by word puts “sea lion” before “seal”"),
            (self.setting, "Layout", "How an export sets the subentries"),
            (self.length, "Length", "How many entries to draft. 0 is automatic"),
        ):
            widget.setAccessibleName(name)
            widget.setToolTip(hint)
        self.length.lineEdit().setAccessibleName("Length")
        self.setLayout(row(self.order, self.setting, self.length, stretch=self.length))
        self.order.currentIndexChanged.connect(self._keep)
        self.setting.currentIndexChanged.connect(self._keep)
        self.length.valueChanged.connect(self._keep)
        desk.opened.connect(self._show)
        desk.options_changed.connect(self._show)
        desk.leaving.connect(self.length.interpretText)

    def _keep(self) -> None:
        order, layout = _ORDERS[self.order.currentText()], _LAYOUTS[self.setting.currentText()]
        options = IndexOptions(order, layout, self.length.value() or None)
        self._desk.set_options("Change the Index’s Options", options)

    def _show(self) -> None:
        options = self._desk.options(IndexOptions)
        with QSignalBlocker(self.order), QSignalBlocker(self.setting), QSignalBlocker(self.length):
            self.order.setCurrentIndex(list(_ORDERS.values()).index(options.order))
            self.setting.setCurrentIndex(list(_LAYOUTS.values()).index(options.layout))
            self.length.setValue(options.length or 0)
