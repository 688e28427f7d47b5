"""Long work on the window's own thread, done a slice at a time between repaints.

Another thread would be worse: painting calls Python hundreds of times, and each call would wait
for that thread to let go of the GIL.
"""

import time
from collections import deque

from PySide6.QtCore import QObject, QTimer

from termdesk.app.steps import Steps

_SLICE_SECONDS = 0.005


class Chores(QObject):
    """They run in order. One may cancel itself, or add another."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Steps[None]] = deque()
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, steps: Steps[None]) -> None:
        self._waiting.append(steps)
        self._timer.start()

    def replace(self, steps: Steps[None]) -> None:
        self.cancel()
        self.add(steps)

    def cancel(self) -> None:
        self._waiting.clear()

    def finish(self) -> None:
        while self._waiting:
            self._work()

    def _work(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        while self._waiting and time.perf_counter() < deadline:
            steps = self._waiting[0]
            if next(steps, self) is self and self._waiting and self._waiting[0] is steps:
                self._waiting.popleft()
        if not self._waiting:
            self._timer.stop()
