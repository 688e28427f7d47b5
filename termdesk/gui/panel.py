"""What a tab on the right is. To add one, subclass `Panel` and list it in `workspace.PANELS`."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from termdesk.domain.term import Occurrence
from termdesk.gui.commands import Commands
from termdesk.gui.desk import Desk
from termdesk.gui.document.marks import Layer, Mark
from termdesk.gui.document.view import DocumentView


class Host(NamedTuple):
    desk: Desk
    view: DocumentView
    commands: Commands


class Panel(QWidget):
    """It adds its commands as it is built. A splitter with an object name is remembered."""

    title = ""
    changed = Signal()  # Its count or its marks.
    wanted = Signal()  # Asks to be the tab in front.

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.desk, self.view, self.commands = host
        self.search: QLineEdit | None = None  # Where Find goes while the focus is in this tab.
        self.main_list: QWidget | None = None  # Takes the focus when the tab is brought forward.

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.main_list:  # As a focus proxy, it would take what is above it out of the tab order.
            self.main_list.setFocus()

    def count(self) -> int | None:
        """For the tab's title."""
        return None

    def layer(self) -> Layer:
        """Its marks in the document and on the scroll bar. A later tab's lie on top."""
        return Layer()

    def show_mark(self, mark: Mark) -> None:
        """One of its marks has been clicked, and the tab is now in front."""

    def explain(self, mark: Mark) -> QWidget | None:
        """A new card to show while the pointer rests on one of its marks."""
        return None

    def extend_menu(self, menu: QMenu, selection: Occurrence | None, mark: Mark | None) -> None:
        """Adds to the document's context menu. `mark` is its own mark under the pointer."""
