"""Remembers the window's size and its panes between runs."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMainWindow, QSplitter

from termdesk.app import preferences
from termdesk.domain.errors import UserError


def restore_layout(window: QMainWindow) -> None:
    saved = preferences.load_settings().layout
    if not window.restoreGeometry(saved.get(window.objectName() or "window", b"")):
        window.resize(window.screen().availableSize().boundedTo(QSize(1440, 900)))
    for splitter in _splitters(window):
        splitter.restoreState(saved.get(splitter.objectName(), b""))


def remember_layout(window: QMainWindow) -> None:
    with suppress(UserError), preferences.changing_settings() as settings:
        settings.layout[window.objectName() or "window"] = bytes(window.saveGeometry().data())
        for splitter in _splitters(window):
            settings.layout[splitter.objectName()] = bytes(splitter.saveState().data())


def _splitters(window: QMainWindow) -> Iterator[QSplitter]:
    named = (splitter for splitter in window.findChildren(QSplitter) if splitter.objectName())
    return (splitter for splitter in named if splitter.window() is window)
