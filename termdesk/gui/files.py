"""The File menu's work: choosing what to open, and where to save and export."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from termdesk.app import exporting, projects, review
from termdesk.app.glossary import glossary
from termdesk.app.index import index
from termdesk.app.reading import READABLE_SUFFIXES
from termdesk.bundled import RESOURCES
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.errors import FileError, UserError
from termdesk.gui.commands import Commands, Keys
from termdesk.gui.desk import Desk

Render = Callable[[Path, Analysis, Sequence[Document], review.Decisions], exporting.Rendered]

_DOCUMENTS = " ".join(f"*{suffix}" for suffix in READABLE_SUFFIXES)
_BOOKS = {"Word document (*.docx)": ".docx", "Markdown (*.md)": ".md"}
_TERM_LISTS = {"Term list (*.toml)": ".toml"}
_PROJECTS = {f"TermDesk project (*{projects.SUFFIX})": projects.SUFFIX}


class FileCommands(QObject):
    done = Signal(str)

    def __init__(self, window: QWidget, desk: Desk, commands: Commands) -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        add, is_open, is_final = commands.add, lambda: desk.project, lambda: desk.final
        add("open", "&Open…", self.open_files, Keys.Open)
        add("open", "Open &Folder…", self.open_folder, "Ctrl+Shift+O")
        add("project", "A&dd Files…", self.add_files, when=is_open)
        add("project", "Save Project &As…", self.save_project_as, "Ctrl+Shift+S", when=is_open)
        add("project", "Im&port Term List…", self.import_terms, when=is_open)
        add("export", "Export &Glossary…", self.export_glossary, "Ctrl+G", when=is_final)
        add("export", "Export &Index…", self.export_index, "Ctrl+I", when=is_final)
        add("export", "Export &Term List…", self.export_terms, when=is_final)

    def open_files(self) -> None:
        kinds = f"Documents and projects ({_DOCUMENTS} *{projects.SUFFIX});;All files (*)"
        self._choose("Open", kinds, QFileDialog.FileMode.ExistingFiles, self._desk.open)

    def open_folder(self) -> None:
        self._choose("Open Folder", "", QFileDialog.FileMode.Directory, self._desk.open)

    def add_files(self) -> None:
        mode = QFileDialog.FileMode.ExistingFiles
        self._choose("Add Files", f"Documents ({_DOCUMENTS})", mode, self._desk.add_sources)

    def save_project_as(self) -> None:
        self._choose_target("Save Project As", "", _PROJECTS, self._desk.save_as)

    def export_glossary(self) -> None:
        export = partial(self._export, partial(_book, "glossary"))
        self._choose_target("Export Glossary", "-glossary", _BOOKS, export)

    def export_index(self) -> None:
        export = partial(self._export, partial(_book, "index"))
        self._choose_target("Export Index", "-index", _BOOKS, export)

    def export_terms(self) -> None:
        export = partial(self._export, _term_list)
        self._choose_target("Export Term List", "-terms", _TERM_LISTS, export)

    def import_terms(self) -> None:
        def bring_in(paths: list[Path]) -> None:
            with self._desk.reporting():
                edits = projects.differences(projects.read_term_list(paths[0]), desk.decisions)
                desk.edit("Import Term List", edits)
                self.done.emit(f"Terms changed: {len({edit.key for edit in edits})}.")
                if not review.sought_keys(desk.decisions) <= {term.key for term in desk.terms}:
                    desk.analyse()

        desk, mode = self._desk, QFileDialog.FileMode.ExistingFile
        self._choose("Import Term List", ";;".join(_TERM_LISTS), mode, bring_in)

    def _export(self, render: Render, path: Path) -> None:
        desk = self._desk
        desk.settle()
        with desk.reporting():
            # A source may have changed while the writer was choosing a name.
            if not (desk.final and desk.project):
                raise FileError(path, "was not written, because the analysis has not finished")
            work = partial(render, path, desk.analysis, desk.found.documents, desk.decisions)
            protected = [*desk.found.sources, desk.project.path]
            self.done.emit("Exporting…")
            # A long book takes a second or so. Python waits for the thread before it exits.
            Thread(target=self._write, args=(path, work, protected)).start()

    def _write(
        self, path: Path, render: Callable[[], exporting.Rendered], protected: list[Path]
    ) -> None:
        with suppress(RuntimeError):  # The window has closed meanwhile.
            try:
                exporting.save(path, render(), protected)
            except UserError as error:
                self.done.emit("")
                self._desk.failed.emit(str(error))
            else:
                self.done.emit(f"Exported {path}")

    def _dialog(self, title: str, kinds: str) -> QFileDialog:
        dialog = QFileDialog(self._window, title, str(self._folder()), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog

    def _choose(
        self, title: str, kinds: str, mode: QFileDialog.FileMode, then: Callable[[list[Path]], None]
    ) -> None:
        dialog = self._dialog(title, kinds)
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
        dialog.open()

    def _choose_target(
        self, title: str, ending: str, kinds: dict[str, str], then: Callable[[Path], None]
    ) -> None:
        dialog = self._dialog(title, ";;".join(kinds))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        suffix = next(iter(kinds.values()))
        dialog.setDefaultSuffix(suffix)
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kinds[kind]))
        dialog.selectFile(self._desk.paths[0].stem + ending + suffix)
        dialog.fileSelected.connect(lambda name: then(Path(name)))
        dialog.open()

    def _folder(self) -> Path:
        if self._desk.paths and not self._desk.paths[0].is_relative_to(RESOURCES):
            return self._desk.paths[0].parent
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return Path(QStandardPaths.writableLocation(documents))


def _book(
    result: str,
    path: Path,
    analysis: Analysis,
    documents: Sequence[Document],
    decisions: review.Decisions,
) -> exporting.Rendered:
    name = exporting.format_of(path, result)
    if result == "index":
        return exporting.render(result, name, index(analysis, documents, decisions), documents)
    return exporting.render(result, name, glossary(analysis, documents, decisions))


def _term_list(
    path: Path, analysis: Analysis, _: Sequence[Document], decisions: review.Decisions
) -> bytes:
    projects.check_term_list_target(path, decisions)
    return projects.term_list_text(analysis.terms, decisions)
