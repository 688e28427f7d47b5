"""Moves the keyboard from one pane to the next."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication, QWidget


def focus_next(owner: QWidget, panes: Sequence[QWidget]) -> None:
    focus = QApplication.focusWidget() or owner
    at = next((n for n, pane in enumerate(panes) if pane.isAncestorOf(focus)), -1)
    panes[(at + 1) % len(panes)].setFocus()
