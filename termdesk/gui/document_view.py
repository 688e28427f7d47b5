"""Shows one document, and highlights the part of it that is on screen."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from termdesk.domain.document import Block, Document
from termdesk.domain.finding import Finding
from termdesk.domain.term import Occurrence, Term
from termdesk.gui.marks import Mark, Marks
from termdesk.gui.typesetting import append_block, utf16_length

_SLICE_SECONDS = 0.012
# Translucent, so that they suit a light or a dark theme.
_CANDIDATE = QColor(255, 200, 40, 70)
_ACCEPTED = QColor(60, 180, 100, 70)
_CHOSEN = QColor(60, 140, 255, 70)
_CURRENT = QColor(60, 140, 255, 130)
_FLAGGED = QColor(255, 60, 60, 50)
_FLAG = QColor(235, 60, 60)


class DocumentView(QPlainTextEdit):
    mark_clicked = Signal(object)
    scrolled = Signal()

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName("Document")
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(18)
        self.viewport().setMouseTracking(True)
        self.number = 0  # Which of the set's documents is shown.
        self._documents: Sequence[Document] = ()
        self._blocks: Sequence[Block] = ()
        self._positions: list[int] = []  # Of the blocks set so far.
        self._marks, self._accepted = Marks(), frozenset[str]()
        self._chosen: str | None = None
        self._chosen_marks = Marks()  # The chosen term is lit even if it is too common to be so.
        self._current: Occurrence | None = None
        self._destination: tuple[int, Occurrence | None] | None = None
        self._refreshing = False
        self._refresh_soon = QTimer(self, singleShot=True, interval=0)
        self._refresh_soon.timeout.connect(self._refresh)
        self._setting = QTimer(self, interval=0)
        self._setting.timeout.connect(self._set_more)
        self.verticalScrollBar().valueChanged.connect(self._refresh)

    def set_documents(self, documents: Sequence[Document]) -> None:
        """The reader keeps their place if the document on show is among the new ones."""
        path = self._documents[self.number].path if self._documents else None
        paths, top = [document.path for document in documents], self.top_block()
        self._documents, self._marks, self._current = documents, Marks(), None
        self._chosen_marks = Marks()
        self._load(paths.index(path) if path in paths else 0)
        if path in paths:
            self.go_to_block(self.number, min(top, len(self._blocks) - 1))

    def set_marks(self, marks: Marks, accepted: Set[str]) -> None:
        self._marks, self._accepted = marks, frozenset(accepted)
        self._refresh()

    def choose(self, term: Term | None, occurrence: Occurrence | None) -> None:
        """Sets a term's highlights apart, and brings one of its occurrences into view."""
        self._chosen, self._current = term.key if term else None, occurrence
        self._chosen_marks = Marks([term] if term else [])
        if occurrence:
            self._go(occurrence.document, occurrence.block, occurrence)
        self._refresh()

    def go_to_block(self, document: int, block: int) -> None:
        self._go(document, block, None)

    def top_block(self) -> int:
        return self._block_at(self.firstVisibleBlock().position() + 8)

    def mark_at(self, point: QPoint) -> Mark | None:
        position = self.cursorForPosition(point).position()
        if not self._positions:
            return None
        for mark in reversed(self._marks.in_block(self.number, self._block_at(position))):
            cursor = self.cursor_over(mark.occurrence)
            if cursor.selectionStart() <= position <= cursor.selectionEnd():
                return mark
        return None

    def cursor_over(self, occurrence: Occurrence) -> QTextCursor:
        text, origin = self._blocks[occurrence.block].text, self._positions[occurrence.block]
        start = origin + (
            occurrence.start if text.isascii() else utf16_length(text[: occurrence.start])
        )
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        length = utf16_length(text[occurrence.start : occurrence.end])
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        over = self.mark_at(event.position().toPoint())
        shape = Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_click = event.button() is Qt.MouseButton.LeftButton
        mark = self.mark_at(event.position().toPoint())
        if is_click and mark and not self.textCursor().hasSelection():
            self.mark_clicked.emit(mark)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _load(self, number: int) -> None:
        self.number, self._positions, self._destination = number, [], None
        self._blocks = self._documents[number].blocks if self._documents else ()
        self._refresh()
        self.clear()
        self._set_more()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _set_more(self) -> None:
        """A long book is set a slice at a time, between repaints."""
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        deadline, blocks, done = time.monotonic() + _SLICE_SECONDS, self._blocks, self._positions
        cursor.beginEditBlock()
        while len(done) < len(blocks) and time.monotonic() < deadline:
            done.append(
                append_block(cursor, blocks[len(done)], blocks[len(done) - 1] if done else None)
            )
        cursor.endEditBlock()
        if len(done) < len(blocks):
            self._setting.start()
        else:
            self._setting.stop()
        self._arrive()
        self._refresh()

    def _go(self, document: int, block: int, occurrence: Occurrence | None) -> None:
        if document != self.number:
            self._load(document)
        self._destination = block, occurrence
        self._arrive()

    def _arrive(self) -> None:
        if self._destination is None:
            return
        block, occurrence = self._destination
        # A screenful beyond it must be set too, or the view could not scroll far enough.
        if len(self._positions) < min(block + 60, len(self._blocks)):
            return
        self._destination = None
        cursor = self.cursor_over(occurrence or Occurrence(self.number, block, 0, 0))
        cursor.setPosition(cursor.selectionStart())
        first, last = self._visible_positions()
        self.setTextCursor(cursor)
        if occurrence is None:
            self.verticalScrollBar().setValue(cursor.block().firstLineNumber())
        elif not first <= cursor.position() <= last:
            self.centerCursor()

    def _block_at(self, position: int) -> int:
        return max(bisect_right(self._positions, position) - 1, 0)

    def _visible_positions(self) -> tuple[int, int]:
        corner = self.viewport().rect()
        top, bottom = map(self.cursorForPosition, (corner.topLeft(), corner.bottomRight()))
        return top.position(), bottom.position()

    def _refresh(self) -> None:
        # Setting highlights lays out text, which can move the scroll bar and lead back here.
        # Qt crashes if its list is replaced while it is going through it.
        if self._refreshing:
            self._refresh_soon.start()
            return
        self._refreshing = True
        try:
            self.setExtraSelections(list(self._highlights()) if self._positions else [])
        finally:
            self._refreshing = False
        self.scrolled.emit()

    def _highlights(self) -> Iterator[QTextEdit.ExtraSelection]:
        first, last = self._visible_positions()
        blocks = range(self._block_at(first), self._block_at(last) + 1)
        for block in blocks:
            origin = self._positions[block]
            marks = self._chosen_marks.in_block(self.number, block)
            marks += [
                m for m in self._marks.in_block(self.number, block) if m.subject.key != self._chosen
            ]
            for occurrence, subject in marks:
                # Loose bounds, since an offset can double in UTF-16. They matter in a vast block.
                if origin + 2 * occurrence.end >= first and origin + occurrence.start <= last:
                    yield self._highlight(occurrence, self._look(subject))
        if (
            (current := self._current)
            and current.document == self.number
            and current.block in blocks
        ):
            look = QTextCharFormat()
            look.setBackground(_CURRENT)
            yield self._highlight(current, look)

    def _look(self, subject: Term | Finding) -> QTextCharFormat:
        look = QTextCharFormat()
        if isinstance(subject, Finding):
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(_FLAG)
            look.setBackground(_FLAGGED)
            return look
        accepted = subject.key in self._accepted
        colour = _ACCEPTED if accepted else _CANDIDATE
        look.setBackground(_CHOSEN if subject.key == self._chosen else colour)
        look.setFontUnderline(accepted)
        return look

    def _highlight(self, occurrence: Occurrence, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self.cursor_over(occurrence), look
        return selection
