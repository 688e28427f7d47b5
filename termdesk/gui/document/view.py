"""The document pane. Whether it shows pages or set text, the rest of the window sees only this."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QStackedWidget, QWidget

from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence, Term
from termdesk.gui.commands import Commands, Keys
from termdesk.gui.desk import Desk
from termdesk.gui.document.canvas import Canvas, Position
from termdesk.gui.document.card import Card
from termdesk.gui.document.find_bar import FindBar
from termdesk.gui.document.marks import CHOSEN, CURRENT, Layer, Mark
from termdesk.gui.document.page_canvas import PageCanvas
from termdesk.gui.document.shelf import Shelf
from termdesk.gui.document.text_canvas import TextCanvas
from termdesk.gui.document.toolbar import Toolbar
from termdesk.gui.labels import column


class Marker(Protocol):
    """The part of `Panel` that the view calls."""

    def layer(self) -> Layer: ...
    def explain(self, mark: Mark) -> QWidget | None: ...
    def extend_menu(self, menu: QMenu, selection: Occurrence | None, mark: Mark | None) -> None: ...


class _Hit(NamedTuple):
    owner: Marker
    mark: Mark
    area: QRectF


class DocumentView(QWidget):
    mark_clicked = Signal(object, object)  # Its owner, and the mark.
    loaded = Signal(int)  # The number of the document that is now on show.

    def __init__(self, desk: Desk | Shelf, commands: Commands) -> None:
        super().__init__()
        self._desk, self._commands = desk, commands
        self.document: Document | None = None
        self.chosen: Term | None = None
        self.current: Occurrence | None = None
        self._chosen_layer = Layer()
        self._markers: list[Marker] = []
        self._undrawable: set[Path] = set()
        self.toolbar, self.finder = Toolbar(commands), FindBar(desk, self._reading_place)
        self.text, self.pages = TextCanvas(), PageCanvas(desk.passwords)
        self.canvas: Canvas = self.text
        self._stack = QStackedWidget()
        self._stack.setFrameShape(QFrame.Shape.StyledPanel)
        layout = column(self, 0)
        for widget in (self.toolbar, self.finder, self._stack):
            layout.addWidget(widget, widget is self._stack)
        self.card = Card(self)
        for canvas in (self.text, self.pages):
            self._stack.addWidget(canvas)
            canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            canvas.customContextMenuRequested.connect(self._open_menu)
            canvas.moved.connect(self._on_move)
            canvas.pointed.connect(self._on_point)
            canvas.clicked.connect(self._on_click)
            canvas.selection_changed.connect(commands.refresh)
        self._add_commands()
        self.pages.unreadable.connect(self._fall_back_on_text)
        self.toolbar.page_asked.connect(self.go_to_page)
        self.finder.changed.connect(self.refresh_marks)
        self.finder.reached.connect(self._show_match)
        self.finder.closed.connect(self.setFocus)
        desk.approaching.connect(self._prepare)
        desk.documents_changed.connect(self._show_documents)

    def add_marker(self, marker: Marker) -> None:
        self._markers.append(marker)

    def refresh_marks(self) -> None:
        current = Layer([Mark(self.current, CURRENT)] if self.current else [])
        own = self._chosen_layer, self.finder.layer, current
        self.canvas.set_layers([*(marker.layer() for marker in self._markers), *own])

    def choose(self, term: Term | None, occurrence: Occurrence | None, go: bool = True) -> None:
        """Sets a term's uses apart, and one place more so, which it brings into view."""
        if term is not self.chosen:
            uses = term.occurrences() if term else ()
            self.chosen, self._chosen_layer = term, Layer(Mark(use, CHOSEN) for use in uses)
        self.current = occurrence
        if occurrence and go:
            self._go(occurrence)
        self.refresh_marks()

    def go_to_block(self, document: int, block: int) -> None:
        self._go(Occurrence(document, block, 0, 0), at_top=True)

    def go_to_page(self, number: str) -> None:
        """By its printed number or, failing that, by its place in the file."""
        sheets = range(self.pages.sheet_count())
        known = {str(sheet + 1): sheet for sheet in sheets}
        known |= {self.pages.printed_number(sheet).casefold(): sheet for sheet in reversed(sheets)}
        if number and number.casefold() in known:
            self.setFocus()
            self.pages.go_to_sheet(known[number.casefold()])
            self.toolbar.describe(self.canvas)
        else:
            self.toolbar.sheet.setText("No such page  ")
            self.toolbar.page.selectAll()

    def selection(self) -> Occurrence | None:
        """The selected words, if they lie in one block."""
        if (ends := self.canvas.selection()) and ends[0].block == ends[1].block:
            return Occurrence(self.canvas.number, *ends[0], ends[1].offset)
        return None

    def selected_text(self) -> str:
        if not (ends := self.canvas.selection()):
            return ""
        texts = [block.text for block in self.canvas.blocks[ends[0].block : ends[1].block + 1]]
        texts[-1] = texts[-1][: ends[1].offset]
        return "\n".join(texts)[ends[0].offset :]

    def ask_find(self) -> None:
        self.finder.ask(self.selected_text()[:100] if self.selection() else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.canvas.setFocus()

    def shut_down(self) -> None:
        self.pages.supply.close()

    def _add_commands(self) -> None:
        add, desk = self._commands.add, self._desk
        add("copy", "&Copy", self._copy, Keys.Copy, when=lambda: self.canvas.selection())
        for text, step, keys in (
            ("Zoom &In", 1, ("Ctrl++", "Ctrl+=")),
            ("Zoom O&ut", -1, "Ctrl+-"),
        ):
            add("zoom", text, partial(self._step_zoom, step), keys, when=lambda: desk.project)
        fit = partial(self._step_zoom, 0)
        add("zoom", "Fit to &Width", fit, "Ctrl+0", when=lambda: desk.project)
        self._as_text = add("zoom", "Show PDF as &Text", self._switch, when=self.is_pdf)
        self._as_text.setCheckable(True)
        add(
            "pages", "&Go to Page", self._ask_page, "Ctrl+L", when=lambda: self.canvas is self.pages
        )

    def is_pdf(self) -> bool:
        return bool(self.document and self.document.parts[0].sheet)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.selected_text())

    def _step_zoom(self, step: int) -> None:
        if step:
            self.canvas.step_zoom(step)
        else:
            self.canvas.set_zoom(None)

    def _ask_page(self) -> None:
        self.toolbar.page.setFocus()
        self.toolbar.page.selectAll()

    def _prepare(self, paths: Sequence[Path]) -> None:
        if any(path.suffix.lower() == ".pdf" for path in paths):
            self.pages.supply.warm_up()

    def _show_documents(self) -> None:
        """The reader keeps their place if the document on show is among the new ones."""
        documents = self._desk.found.documents
        numbers = {document.path: n for n, document in enumerate(documents) if document.blocks}
        kept = numbers.get(self.document.path) if self.document else None
        self.chosen, self.current, self._chosen_layer = None, None, Layer()
        self._undrawable.clear()
        self.finder.search_again()
        self._load(min(numbers.values(), default=0) if kept is None else kept, kept is not None)

    def _load(self, number: int, keep_place: bool = False) -> None:
        self.document = document = self._desk.found.documents[number]
        as_text = self._as_text.isChecked() or document.path in self._undrawable
        self.canvas = self.pages if self.is_pdf() and not as_text else self.text
        self._stack.setCurrentWidget(self.canvas)
        self.toolbar.name.setText(document.path.name)
        self.canvas.load(number, document, keep_place)
        self.refresh_marks()
        self.loaded.emit(number)

    def _switch(self) -> None:
        number, top = self.canvas.number, self.canvas.top()
        self._load(number)
        self.canvas.reveal(top, at_top=True)

    def _fall_back_on_text(self) -> None:
        if self.document and self.canvas is self.pages:
            self._undrawable.add(path := self.document.path)
            self._desk.failed.emit(f"{path.name} could not be drawn, so it is shown as text.")
            self._switch()

    def _go(self, place: Occurrence, at_top: bool = False) -> None:
        if place.document != self.canvas.number:
            self._load(place.document)
        self.canvas.reveal(Position(place.block, place.start), at_top)

    def _show_match(self, match: Occurrence) -> None:
        self._go(match)
        self.canvas.select((Position(match.block, match.start), Position(match.block, match.end)))

    def _reading_place(self) -> tuple[int, int, int]:
        ends = self.canvas.selection()
        return self.canvas.number, *(ends[0] if ends else self.canvas.top())

    def _hits(self, point: QPoint) -> list[_Hit]:
        """The panels' marks under a point, the uppermost first."""
        owners = dict(zip(self.canvas.layers, self._markers, strict=False))
        return [
            _Hit(owners[layer], mark, area)
            for layer, mark, area in self.canvas.marks()
            if layer in owners and area.contains(point)
        ][::-1]

    def _on_move(self) -> None:
        self.card.dismiss()
        self.toolbar.describe(self.canvas)

    def _on_point(self, point: QPoint | None) -> None:
        viewport, shapes = self.canvas.viewport(), Qt.CursorShape
        hit = next(iter(self._hits(point)), None) if point is not None else None
        viewport.setCursor(shapes.PointingHandCursor if hit else shapes.IBeamCursor)
        if hit:
            area = hit.area.toRect().translated(viewport.mapTo(self, QPoint()))
            self.card.offer(area, partial(hit.owner.explain, hit.mark))
        else:
            self.card.offer(None)

    def _on_click(self, point: QPoint) -> None:
        self.card.dismiss()
        if hits := self._hits(point):
            self.mark_clicked.emit(hits[0].owner, hits[0].mark)

    def _open_menu(self, point: QPoint) -> None:
        self.card.dismiss()
        hits = self._hits(point)
        if not (hits or self.canvas.selection()):
            self.canvas.select_word(point)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._commands["Copy"], self._commands["Find in the Document"]])
        for marker in self._markers:
            menu.addSeparator()
            own = next((hit.mark for hit in hits if hit.owner is marker), None)
            marker.extend_menu(menu, self.selection(), own)
        menu.popup(self.canvas.viewport().mapToGlobal(point))
