"""What one window has open. The views show this, and change it only through its methods."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from termdesk.app import preferences, projects, review
from termdesk.app.projects import Project
from termdesk.app.reading import DocumentSet, Opening
from termdesk.app.worker import Event, Failure, Job, Preview, Progress, Results
from termdesk.domain.analysis import Analysis
from termdesk.domain.decision import Decision, Edit
from termdesk.domain.errors import FileError, UserError
from termdesk.domain.finding import Finding
from termdesk.domain.pages import PageSetup
from termdesk.domain.term import Term
from termdesk.gui.supervisor import Supervisor
from termdesk.gui.watcher import SourceWatcher

_SYNC_MS = 1000


class Desk(QObject):
    leaving = Signal()  # The last chance to save what is being typed.
    opened = Signal()  # Other documents have taken the place of the last ones.
    project_changed = Signal()
    documents_changed = Signal()
    results_changed = Signal()
    decisions_changed = Signal()
    progressed = Signal(str, float)
    failed = Signal(str)
    refused = Signal(object, object)  # The paths, and why none of them could be read.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.paths: Sequence[Path] = ()
        self.found = DocumentSet()
        self.analysis = Analysis()
        self.findings: Sequence[Finding] = ()
        self.final = False  # Whether the classifier has had its say.
        self.decisions: dict[str, Decision] = {}
        self.new: set[str] = set()  # What has appeared since the sources were last analysed.
        self.passwords: list[str] = []
        self.history = QUndoStack(self)
        self.supervisor = Supervisor(self)
        self.supervisor.heard.connect(self._hear)
        self._arriving: tuple[Sequence[Path], Project | None] | None = None
        self._unshown: DocumentSet | None = None  # Read again, and waiting for its results.
        self._owed = False  # Whether an analysis has had to give way to an arrival.
        self._revision = 0
        self._watcher = SourceWatcher(self)
        self._watcher.changed.connect(self.analyse)
        self._sync = QTimer(self, interval=_SYNC_MS)
        self._sync.timeout.connect(self._take_others_changes)

    @property
    def terms(self) -> Sequence[Term]:
        return self.analysis.terms

    def open(self, paths: Sequence[Path]) -> None:
        """What is open now stays so until the new documents have proved readable."""
        with self.reporting():
            project = projects.find(paths)
            sources = project.sources() if project else [path.absolute() for path in paths]
            if not sources:
                raise FileError(paths[0], "names no documents")
            self._owed |= self.supervisor.busy and not self._arriving
            self._drop_arrival()
            self._arriving = sources, project
            self._start(sources, project)

    def analyse(self) -> None:
        """The text and terms on show stay until their replacements are ready."""
        self.final, self._owed = False, bool(self._arriving)
        if self.project and not self._arriving:
            with self.reporting():
                self._start(self.paths, self.project)

    def cancel(self) -> None:
        self.supervisor.cancel()
        self._drop_arrival()

    def close(self) -> None:
        self.leaving.emit()
        self.cancel()
        self._watcher.stop()
        self._sync.stop()
        if self.project:
            self.project.close()
            self.project = None

    def edit(self, description: str, edits: Sequence[Edit]) -> bool:
        """Whether it was saved."""
        with self.reporting():
            self._follow_save_as()
            if self.project and edits:
                undoing = review.undoing(edits, self.project.decisions())
                self._apply(edits)
                self.history.push(_Editing(self, description, edits, undoing))
            return True
        return False

    def set_pages(self, path: Path, setup: PageSetup) -> None:
        with self.reporting():
            if self.project:
                self.project.set_page_setup(path, setup)
                self.analyse()

    def add_sources(self, paths: Sequence[Path]) -> None:
        with self.reporting():
            if self.project:
                projects.add_sources(self.project, paths)
                self.paths = self.project.sources()
                self.project_changed.emit()
                self.analyse()

    def set_model(self, folder: Path | None) -> None:
        with self.reporting():
            preferences.choose_model(folder)
            self.analyse()

    def save_as(self, path: Path) -> None:
        self.leaving.emit()
        with self.reporting():
            if self.project:
                self.project = projects.save_as(self.project, path)
                self.project_changed.emit()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.failed.emit(str(error))

    def _start(self, paths: Sequence[Path], project: Project | None) -> None:
        pages, decisions = (project.page_setups(), project.decisions()) if project else ({}, {})
        opening = Opening(paths, pages, tuple(self.passwords))
        arriving, self._unshown = bool(self._arriving), None
        sought, model = review.sought_keys(decisions), preferences.chosen_model()
        self.supervisor.start(
            Job(opening, sought, model, arriving, draft=arriving or not self.terms)
        )
        self.progressed.emit("Reading", 0)

    def _hear(self, event: Event) -> None:
        with self.reporting():
            match event:
                case Progress(activity, done):
                    self.progressed.emit(activity, done)
                case Preview(document):
                    self._show(DocumentSet([document]))
                case DocumentSet():
                    self._receive(event)
                case Results():
                    self._take(event)
                case Failure(message):
                    self.failed.emit(message)
                    self._carry_on()

    def _receive(self, found: DocumentSet) -> None:
        if not found.documents:
            self.refused.emit(self._arriving[0] if self._arriving else self.paths, found.failures)
            if self._arriving:
                self._carry_on()
                return
        elif self.terms and not self._arriving:
            self._unshown = found
        else:
            self._show(found)
        self._watcher.watch(self.paths, found.stamps)

    def _carry_on(self) -> None:
        self._drop_arrival()
        if self._owed:
            self.analyse()

    def _show(self, found: DocumentSet) -> None:
        self.leaving.emit()
        if self._arriving:
            try:
                self._adopt(*self._arriving)
            except UserError:
                self.cancel()
                raise
        self.found, self.analysis, self.findings, self.final = found, Analysis(), (), False
        self.documents_changed.emit()
        self.results_changed.emit()

    def _adopt(self, paths: Sequence[Path], project: Project | None) -> None:
        project = project or projects.start_unnamed(paths)
        self.decisions, self._revision = project.decisions(), project.revision()
        if self.project:
            self.project.close()
        self.project, self.paths, self.new, self._arriving = project, paths, set(), None
        self._owed = False
        self._watcher.stop()
        self.history.clear()
        self._sync.start()
        self.opened.emit()
        self.project_changed.emit()

    def _drop_arrival(self) -> None:
        if self._arriving and (project := self._arriving[1]):
            project.close()
        self._arriving = None

    def _take(self, results: Results) -> None:
        self.leaving.emit()
        self.analysis, self.findings, self.final = results
        if self._unshown:
            self.found, self._unshown = self._unshown, None
            self.documents_changed.emit()
        try:
            # The project file has no password, so it keeps no list of a locked file's terms.
            if self.final and self.project and not self.found.locked:
                self.new |= projects.note_seen(self.project, self.terms, self.findings)
        finally:
            self.results_changed.emit()

    def _apply(self, edits: Sequence[Edit]) -> None:
        if self.project:
            self.project.edit(edits)
            self.decisions = self.project.decisions()
            self.decisions_changed.emit()

    def _follow_save_as(self) -> None:
        if self.project and (named := projects.successor(self.project)):
            self.project.close()
            self.project, self._revision = named, -1
            self.project_changed.emit()

    def _take_others_changes(self) -> None:
        with suppress(UserError):  # The next tick tries again.
            self._follow_save_as()
            if self.project and (revision := self.project.revision()) != self._revision:
                self.decisions, self._revision = self.project.decisions(), revision
                self.decisions_changed.emit()


class _Editing(QUndoCommand):
    def __init__(
        self, desk: Desk, description: str, edits: Sequence[Edit], undoing: Sequence[Edit]
    ) -> None:
        super().__init__(description.replace("&", "&&"))  # A menu would underline the next letter.
        self._desk, self._edits, self._undoing = desk, edits, undoing
        self._applied = True  # Only an edit that was saved joins the history.

    def redo(self) -> None:
        if not self._applied:
            with self._desk.reporting():
                self._desk._apply(self._edits)

    def undo(self) -> None:
        self._applied = False
        with self._desk.reporting():
            self._desk._apply(self._undoing)
