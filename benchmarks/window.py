"""How soon the window shows text and terms, and how long it ever stops answering.

Usage: python benchmarks/window.py PATH...
Each path is opened in a new window with an empty cache, reviewed, and exported.
"""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from termdesk.gui.launch import new_application
from termdesk.gui.window import Window

_TICK_MS = 2


def run_until(done: Callable[[], object]) -> float:
    """Runs the event loop, and returns the longest time that it left a timer waiting."""
    loop, timer = QEventLoop(), QTimer(interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    last, longest = time.perf_counter(), 0.0

    def tick() -> None:
        nonlocal last, longest
        now = time.perf_counter()
        last, longest = now, max(longest, now - last)
        if done():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return longest


def stall_of(action: Callable[[], object]) -> float:
    """Counts the repaint that follows, and any work that the action leaves to a thread."""
    start, threads = time.perf_counter(), set(threading.enumerate())
    action()
    QApplication.processEvents()
    stall = time.perf_counter() - start
    return max(stall, run_until(lambda: threads.issuperset(threading.enumerate())))


def measure(path: Path, scratch: Path) -> None:
    window = Window()
    window.show()
    desk, view, terms = window.desk, window.workspace.view, window.workspace.terms
    print(path)
    start = time.perf_counter()
    window.open([path])

    def wait_for(name: str, reached: Callable[[], object]) -> None:
        stall = run_until(lambda: reached() or not desk.supervisor.busy)
        print(f"  {name:18}{time.perf_counter() - start:6.2f} s, stall {1000 * stall:4.0f} ms")

    def report(name: str, action: Callable[[], object]) -> None:
        print(f"  {name:28}stall {1000 * stall_of(action):4.0f} ms")

    wait_for("first text", lambda: not view.document().isEmpty())
    wait_for("first highlights", lambda: terms.selected)
    wait_for("final results", lambda: False)
    report("pick a term", lambda: terms.table.move_to(0))
    report("accept it", terms.accept.click)
    report("search", lambda: terms.search.setText("e"))
    report("switch to the index", lambda: terms.purpose.setCurrentIndex(1))
    for book in ("Glossary", "Index"):
        window.commands[f"Export {book}"].trigger()
        dialog = next(d for d in window.findChildren(QFileDialog) if d.isVisible())
        dialog.selectFile(str(scratch / f"{book}.docx"))
        report(f"export the {book.lower()}", dialog.accept)
    window.close()


if __name__ == "__main__":
    application = new_application()
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TERMDESK_HOME"] = home
            measure(Path(name), Path(home))
