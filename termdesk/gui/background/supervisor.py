"""Carries a worker process's events to the window's thread."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QThread, Signal

from termdesk.app.parcels import unpack
from termdesk.app.steps import Steps
from termdesk.app.worker import Event, Job, Worker
from termdesk.gui.background.chores import Chores


class _Listener(QThread):
    heard = Signal(int, object)

    def __init__(self, number: int, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self._number = number

    def run(self) -> None:
        for parcel in self.worker.parcels():
            self.heard.emit(self._number, parcel)
        self.heard.emit(self._number, None)


class Supervisor(QObject):
    """Runs one job at a time. Whatever a superseded job still has in the queue is dropped."""

    busy_changed = Signal(bool)

    def __init__(self, parent: QObject, hear: Callable[[Event], Steps[None]]) -> None:
        super().__init__(parent)
        self._hear = hear
        self._listener: _Listener | None = None
        self._job_number = 0
        self._chores = Chores(self)

    @property
    def busy(self) -> bool:
        return self._listener is not None

    def start(self, job: Job) -> None:
        self.cancel()
        self._listener = _Listener(self._job_number, Worker(job))
        self._listener.heard.connect(self._queue)
        self._listener.start()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._job_number += 1
        self._chores.cancel()
        if listener := self._listener:
            self._listener = None
            listener.worker.cancel()
            listener.wait()
            self.busy_changed.emit(False)

    def _queue(self, job_number: int, parcel: bytes | None) -> None:
        if job_number == self._job_number:
            self._chores.add(self._relay(parcel))

    def _relay(self, parcel: bytes | None) -> Steps[None]:
        if parcel is None:
            self.cancel()
        else:
            event = yield from unpack(parcel)
            yield
            yield from self._hear(event)
