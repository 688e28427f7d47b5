"""Notices when the sources change on disk."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from termdesk.app.reading import Stamps, stamps

_INTERVAL_MS = 700


class SourceWatcher(QObject):
    """Polls, because change notices miss network drives and editors that save by renaming."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        self._looking: Future[Stamps] | None = None
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._look)

    def watch(self, paths: Sequence[Path], known: Stamps) -> None:
        """`known` is how the files stood when they were read."""
        self._paths, self._known, self._last, self._looking = paths, known, known, None
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _look(self) -> None:
        if self._looking and not self._looking.done():
            return
        if self._looking:
            now = self._looking.result()
            # The same answer twice running means that the editor has finished writing.
            if now == self._last != self._known:
                self._known, self._looking = now, None
                self.changed.emit()
                return
            self._last = now
        self._looking = self._pool.submit(stamps, self._paths, self._known)
