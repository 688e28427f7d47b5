"""The main window: its menus, and the messages that it shows."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QVBoxLayout, QWidget

from termdesk.app import page_ranges, preferences, projects
from termdesk.bundled import SAMPLE
from termdesk.domain.errors import FileError, LockedFileError
from termdesk.domain.pages import PageSetup
from termdesk.gui.banner import Banner
from termdesk.gui.desk import Desk
from termdesk.gui.dialogs import PagesDialog, PasswordDialog
from termdesk.gui.files import FileCommands
from termdesk.gui.status import Status
from termdesk.gui.welcome import Welcome
from termdesk.gui.workspace import Workspace

Keys = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("TermDesk")
        self.setAcceptDrops(True)
        self.resize(1280, 820)
        self.desk = desk = Desk(self)
        self.banner, self.workspace, self.status = Banner(), Workspace(desk), Status(desk)
        self.files = FileCommands(self, desk)
        self.commands: dict[str, QAction] = {}
        self._needs_project: list[QAction] = []
        self._needs_results: list[QAction] = []
        self._declined: set[Path] = set()  # Locked files that the writer chose to leave shut.
        self._add_menus()
        self._pages = QStackedWidget()
        openers = ("Open", "Open Folder", "Open the Sample Manual")
        self._pages.addWidget(Welcome(self.commands[name] for name in openers))
        self._pages.addWidget(self.workspace)
        layout = QVBoxLayout(centre := QWidget())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.banner)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)

        desk.opened.connect(self.banner.clear)
        desk.supervisor.busy_changed.connect(self._enable_commands)
        desk.project_changed.connect(self._show_project)
        desk.documents_changed.connect(self._show_notices)
        desk.results_changed.connect(self._enable_commands)
        desk.failed.connect(self._show_failure)
        desk.refused.connect(self._show_refusal)
        self.workspace.view.scrolled.connect(self._show_place)
        self._enable_commands()

    def open(self, paths: Sequence[Path]) -> None:
        self.desk.open(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.desk.close()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _add_menus(self) -> None:
        files, desk = self.files, self.desk
        files.done.connect(self.status.showMessage)
        menu = self.menuBar().addMenu("&File")
        self._add(menu, "&Open…", files.open_files, Keys.Open)
        self._add(menu, "Open &Folder…", files.open_folder, "Ctrl+Shift+O")
        self._add(menu, "Open the Sa&mple Manual", lambda: self.open([SAMPLE]))
        menu.addSeparator()
        self._needs_project += [
            self._add(menu, "A&dd Files…", files.add_files),
            self._add(menu, "Save Project &As…", files.save_project_as, "Ctrl+Shift+S"),
            self._add(menu, "Im&port Term List…", files.import_terms),
        ]
        menu.addSeparator()
        self._needs_results += [
            self._add(menu, "Export &Glossary…", files.export_glossary, "Ctrl+G"),
            self._add(menu, "Export &Index…", files.export_index, "Ctrl+I"),
            self._add(menu, "Export &Term List…", files.export_terms),
        ]
        menu.addSeparator()
        self._add(menu, "&Quit", self.close, "Ctrl+Q")

        menu = self.menuBar().addMenu("&Edit")
        for name, action, keys in (
            ("Undo", desk.history.createUndoAction(self), Keys.Undo),
            ("Redo", desk.history.createRedoAction(self), Keys.Redo),
        ):
            action.setShortcuts(keys)
            menu.addAction(action)
            self.commands[name] = action
        menu.addSeparator()
        self._needs_project.append(self._add(menu, "&Find a Term", self._find_term, Keys.Find))

        menu = self.menuBar().addMenu("D&ocument")
        self._add(menu, "&Pages…", self._ask_pages)
        self._needs_project.append(self._add(menu, "&Analyse Again", desk.analyse, "F5"))

        menu = self.menuBar().addMenu("&Model")
        self._add(menu, "&Built-in Model", lambda: desk.set_model(None)).setCheckable(True)
        self._add(menu, "&Trained Model…", files.choose_model).setCheckable(True)
        menu.aboutToShow.connect(self._tick_model)

    def _tick_model(self) -> None:
        trained = preferences.chosen_model() is not None
        self.commands["Built-in Model"].setChecked(not trained)
        self.commands["Trained Model"].setChecked(trained)

    def _add(
        self, menu: QMenu, text: str, command: Callable[[], object], keys: Keys | str = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: command())
        self.commands[text.replace("&", "").rstrip("…")] = action
        return action

    def _enable_commands(self) -> None:
        for action in self._needs_project:
            action.setEnabled(self.desk.project is not None)
        for action in self._needs_results:
            action.setEnabled(self.desk.final)
        self._show_place()

    def _show_project(self) -> None:
        project, paths = self.desk.project, self.desk.paths
        if project and not projects.is_unnamed(project):
            name = project.path.stem
        else:
            name = paths[0].name + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
        self.setWindowTitle(f"{name} – TermDesk")
        self._pages.setCurrentWidget(self.workspace)

    def _show_notices(self) -> None:
        found = self.desk.found
        left_out = [
            f"{document.path.name}: left out these sheets: {text}. Document > Pages changes that."
            for document in found.documents
            if (text := page_ranges.left_out_text(document))
        ]
        self.banner.set_notices([*map(str, found.failures), *found.notices, *left_out])
        locked = (failure for failure in found.failures if failure.path not in self._declined)
        self._ask_password(locked, self.desk.analyse)

    def _show_failure(self, message: str) -> None:
        self.banner.add([message])

    def _show_refusal(self, paths: Sequence[Path], failures: Sequence[FileError]) -> None:
        is_open = paths is self.desk.paths  # Then the next reading settles the matter.
        (self.banner.set_notices if is_open else self.banner.add)(list(map(str, failures)))
        self._ask_password(failures, lambda: self.open(paths))

    def _ask_password(self, failures: Iterable[FileError], retry: Callable[[], None]) -> None:
        if locked := next((f for f in failures if isinstance(f, LockedFileError)), None):
            dialog = PasswordDialog(self, locked)
            dialog.accepted.connect(lambda: self.desk.passwords.append(dialog.password.text()))
            dialog.accepted.connect(retry)
            dialog.rejected.connect(lambda: self._declined.add(locked.path))
            dialog.open()

    def _ask_pages(self) -> None:
        with self.desk.reporting():
            if (document := self.workspace.shown_document()) and (project := self.desk.project):
                setup = project.page_setups().get(document.path.resolve(), PageSetup())
                dialog = PagesDialog(self, document, setup)
                dialog.accepted.connect(lambda: self.desk.set_pages(document.path, dialog.setup))
                dialog.open()

    def _find_term(self) -> None:
        self.workspace.tabs.setCurrentWidget(self.workspace.terms)
        self.workspace.terms.search.setFocus()
        self.workspace.terms.search.selectAll()

    def _show_place(self) -> None:
        document = self.workspace.shown_document()
        place = document.place(self.workspace.view.top_block(), 0) if document else None
        self.commands["Pages"].setEnabled(bool(place and place.sheet))
        page = f", p. {place.page}" if place and place.page else ""
        self.status.place.setText(f"{place.path.name}{page}" if place else "")
