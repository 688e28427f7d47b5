"""Fetches pictures of a PDF's pages from the process that draws them, one at a time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Signal

from termdesk.app.page_pictures import Draughtsman


class PageSupply(QObject):
    """A process that has crashed is replaced at the next request."""

    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._thread = ThreadPoolExecutor(1)
        self._draughtsman: Draughtsman | None = None
        self._closed = False
        self._answered.connect(self._deliver)

    def warm_up(self) -> None:
        if not self._closed:
            self._thread.submit(self._living)

    def ask(self, question: Callable[[Draughtsman], Any], then: Callable[[Any], None]) -> None:
        def fetch() -> None:
            answer = None
            try:
                answer = question(self._living()) if not self._closed else None
            finally:
                self._answered.emit(lambda: then(answer))

        if not self._closed:
            self.busy = True
            self._thread.submit(fetch)

    def close(self) -> None:
        self._closed = True
        self._dismiss()
        self._thread.shutdown(cancel_futures=True)
        self._dismiss()  # The thread may have been starting one.

    def _dismiss(self) -> None:
        if self._draughtsman:
            self._draughtsman.dismiss()

    def _living(self) -> Draughtsman:
        if not (self._draughtsman and self._draughtsman.alive):
            self._draughtsman = Draughtsman()
        return self._draughtsman

    def _deliver(self, delivery: Callable[[], None]) -> None:
        self.busy = False
        if not self._closed:
            delivery()
