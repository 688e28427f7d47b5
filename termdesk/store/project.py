"""The project file: sources, page settings and decisions, in SQLite. Every change is committed."""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlite_utils import Database

from termdesk.domain.decision import Decision, Edit
from termdesk.domain.errors import FileError
from termdesk.domain.pages import PageSetup
from termdesk.store.folders import real_path

SUFFIX = ".termdesk"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"TDsk")
_SQLITE_HEADER = b"SQLite format 3\0"
_TABLES = (
    "sources (position INTEGER PRIMARY KEY, path TEXT NOT NULL)",
    "pages (path TEXT PRIMARY KEY, setup TEXT NOT NULL)",
    "decisions (key TEXT PRIMARY KEY, wording TEXT NOT NULL,"
    " verdict TEXT, definition TEXT, index_heading TEXT)",
    "seen (key TEXT PRIMARY KEY)",
)


class Project:
    def __init__(self, path: Path) -> None:
        """Opens the project, or starts one if there is no such file."""
        self.path = path
        self._folder = real_path(path).parent
        _refuse_strangers(path)
        with self._guard("cannot be opened"):
            self._db = Database(sqlite3.connect(path, timeout=10), execute_plugins=False)
            is_new = not self._db.table_names()
        if is_new:
            with self._change():
                for table in _TABLES:
                    self._db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def close(self) -> None:
        self._db.close()

    def revision(self) -> int:
        """Changes whenever another window or command has written to the file."""
        with self._guard("cannot be read"):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def sources(self) -> list[Path]:
        with self._guard("cannot be read"):
            rows = self._db.table("sources").rows_where(order_by="position")
            return [self._absolute(row["path"]) for row in rows]

    def set_sources(self, paths: Sequence[Path]) -> None:
        with self._change():
            self._db.table("sources").delete_where()
            self._db.table("sources").insert_all({"path": self._relative(p)} for p in paths)

    def page_setups(self) -> dict[Path, PageSetup]:
        with self._guard("cannot be read"):
            return {
                self._absolute(row["path"]): msgspec.json.decode(row["setup"], type=PageSetup)
                for row in self._db.table("pages").rows
            }

    def set_page_setup(self, path: Path, setup: PageSetup) -> None:
        row = {"path": self._relative(path), "setup": msgspec.json.encode(setup).decode()}
        with self._change():
            self._db.table("pages").upsert(row, pk="path")

    def decisions(self) -> dict[str, Decision]:
        with self._guard("cannot be read"):
            rows = self._db.table("decisions").rows
            return {row["key"]: msgspec.convert(row, Decision) for row in rows}

    def edit(self, edits: Iterable[Edit]) -> None:
        """Writes only the edited fields, so two windows never undo each other's work."""
        with self._change():
            for edit in edits:
                row = {"key": edit.key, "wording": edit.wording, edit.field: edit.value}
                self._db.table("decisions").upsert(row, pk="key")
            self._db.table("decisions").delete_where(
                "coalesce(verdict, definition, index_heading) IS NULL"
            )

    def seen(self) -> set[str]:
        """The terms and findings of the last analysis that a window showed."""
        with self._guard("cannot be read"):
            return {row["key"] for row in self._db.table("seen").rows}

    def set_seen(self, keys: Set[str]) -> None:
        with self._change():
            self._db.table("seen").delete_where()
            self._db.table("seen").insert_all(({"key": k} for k in sorted(keys)), batch_size=900)

    def save_as(self, path: Path) -> "Project":
        """A copy, with its paths made relative to its new place. It appears whole or not at all."""
        _refuse_strangers(path)
        try:
            draft = Project(path.with_name(f".termdesk-{secrets.token_hex(4)}"))
        except FileError:
            raise FileError(path, "cannot be saved in that folder") from None
        try:
            with draft._guard("cannot be saved"):
                self._db.conn.backup(draft._db.conn)
            with draft._change():
                draft._db.table("pages").delete_where()
            draft.set_sources(self.sources())
            for source, setup in self.page_setups().items():
                draft.set_page_setup(source, setup)
            draft.close()
            draft.path.replace(path)
        except OSError as error:
            raise FileError.from_os(path, "cannot be saved", error) from None
        finally:
            draft.close()
            draft.path.unlink(missing_ok=True)
        return Project(path)

    @contextmanager
    def _guard(self, failure: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, msgspec.MsgspecError) as error:
            raise FileError(self.path, f"{failure}: {error}") from None

    @contextmanager
    def _change(self) -> Iterator[None]:
        with self._guard("cannot be saved"):
            # Taking the write lock first makes a second writer wait, where it would else fail.
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def _relative(self, path: Path) -> str | bytes:
        path = real_path(path)
        if path.anchor == self._folder.anchor:  # Not on another drive.
            path = Path(os.path.relpath(path, self._folder))
        name = path.as_posix()
        return name if name.isprintable() else os.fsencode(name)  # A name need not be Unicode.

    def _absolute(self, stored: str | bytes) -> Path:
        return real_path(self._folder / os.fsdecode(stored))


def _refuse_strangers(path: Path) -> None:
    """Reads the header alone, since SQLite may write to any file that it opens."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return
    except OSError as error:
        raise FileError.from_os(path, "cannot be opened", error) from None
    ours = header.startswith(_SQLITE_HEADER) and int.from_bytes(header[68:72]) == _APPLICATION_ID
    if header and not ours:
        raise FileError(path, "is not a TermDesk project")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise FileError(path, "was saved by a newer TermDesk; upgrade to open it")
