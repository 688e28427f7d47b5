"""Starts the application."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from termdesk.bundled import RESOURCES
from termdesk.gui.window import Window


def launch(paths: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("TermDesk")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run inside Qt's loop.
    window = Window()
    window.show()
    if paths:
        window.open(paths)
    return application.exec()
