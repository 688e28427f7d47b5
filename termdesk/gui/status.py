"""The status bar: progress with Cancel, and the place in the document."""

from PySide6.QtWidgets import QProgressBar, QPushButton, QStatusBar

from termdesk.gui.desk import Desk
from termdesk.gui.labels import plain_label


class Status(QStatusBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.place = plain_label(wrap=False)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumWidth(220)
        self.progress.setAccessibleName("Analysis progress")
        self.cancel = QPushButton("Cancel")
        self.resume = QPushButton("Analyse")
        for widget in (self.progress, self.cancel, self.resume, self.place):
            self.addPermanentWidget(widget)
        self._show_busy(False)
        self.cancel.clicked.connect(desk.cancel)
        self.resume.clicked.connect(desk.analyse)
        desk.progressed.connect(self._show_progress)
        desk.supervisor.busy_changed.connect(self._show_busy)

    def _show_progress(self, activity: str, done: float) -> None:
        self.showMessage(f"{activity}…")
        self.progress.setValue(round(100 * done))

    def _show_busy(self, busy: bool) -> None:
        desk = self._desk
        unfinished = not busy and bool(desk.found.documents) and not desk.final
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        self.resume.setVisible(unfinished)
        if unfinished:
            self.showMessage("The analysis did not finish.")
        elif desk.new:
            self.showMessage("Terms and issues that the latest changes brought are marked “new”.")
        else:
            self.clearMessage()
