"""The strip above the document: its name, the page and the zoom."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from termdesk.gui.commands import Commands
from termdesk.gui.document.canvas import Canvas
from termdesk.gui.document.page_canvas import PageCanvas
from termdesk.gui.labels import ShortLabel, faint_label, flat_button, plain_label, row


class Toolbar(QWidget):
    page_asked = Signal(str)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.name = ShortLabel()
        self.page = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        self.page.setAccessibleName("Printed page number")
        self.page.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 7))
        self.page.returnPressed.connect(lambda: self.page_asked.emit(self.page.text().strip()))
        self.sheet = faint_label()
        self._paging = QWidget()
        self._paging.setLayout(row(plain_label("Page", wrap=False), self.page, self.sheet))
        self.zoom = plain_label(wrap=False)
        self.zoom.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.zoom.setFixedWidth(self.fontMetrics().horizontalAdvance("0000%"))
        smaller, larger, self._fit, find = (
            flat_button(text, name, lambda name=name: commands[name].trigger())  # type: ignore[misc]
            for text, name in (
                ("−", "Zoom Out"),
                ("+", "Zoom In"),
                ("Fit", "Fit to Width"),
                ("Find", "Find in the Document"),
            )
        )
        parts = self.name, self._paging, smaller, self.zoom, larger, self._fit, find
        self.setLayout(layout := row(*parts, stretch=self.name))
        layout.setContentsMargins(10, 3, 8, 3)

    def describe(self, canvas: Canvas) -> None:
        self.zoom.setText(f"{canvas.zoom():.0%}")
        paged = isinstance(canvas, PageCanvas)
        self._paging.setVisible(paged)
        self._fit.setVisible(paged)
        if isinstance(canvas, PageCanvas):
            sheet, count = canvas.current_sheet(), canvas.sheet_count()
            self.sheet.setText(f"sheet {sheet + 1} of {count}  " if count else "")
            if not self.page.hasFocus():
                self.page.setText(canvas.printed_number(sheet))
