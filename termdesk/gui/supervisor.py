"""Carries a worker process's events to the window's thread."""

from PySide6.QtCore import QObject, QThread, Signal

from termdesk.app.worker import Job, Worker


class _Listener(QThread):
    heard = Signal(int, object)

    def __init__(self, number: int, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self._number = number

    def run(self) -> None:
        for event in self.worker.events():
            self.heard.emit(self._number, event)
        self.heard.emit(self._number, None)


class Supervisor(QObject):
    """Runs one job at a time. Whatever a superseded job still has in the queue is dropped."""

    heard = Signal(object)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._listener: _Listener | None = None
        self._job_number = 0

    @property
    def busy(self) -> bool:
        return self._listener is not None

    def start(self, job: Job) -> None:
        self.cancel()
        self._listener = _Listener(self._job_number, Worker(job))
        self._listener.heard.connect(self._relay)
        self._listener.start()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._job_number += 1
        if listener := self._listener:
            self._listener = None
            listener.worker.cancel()
            listener.wait()
            self.busy_changed.emit(False)

    def _relay(self, job_number: int, event: object) -> None:
        if job_number != self._job_number:
            return
        if event is None:
            self.cancel()
        else:
            self.heard.emit(event)
