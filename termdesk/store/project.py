"""The project file: sources, page settings and decisions, in SQLite. Every change is committed."""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from sqlite_utils import Database

from termdesk.domain.decision import EDITABLE, Decision, Edit
from termdesk.domain.errors import FileError
from termdesk.domain.pages import PageSetup
from termdesk.store.folders import real_path

FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"TDsk")
_SQLITE_HEADER = b"SQLite format 3\0"
_TABLES = (
    "sources (position INTEGER PRIMARY KEY, path TEXT NOT NULL)",
    "pages (path TEXT PRIMARY KEY, setup TEXT NOT NULL)",
    "decisions (key TEXT PRIMARY KEY, wording TEXT NOT NULL)",  # And a column for each field.
    "options (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "termbases (position INTEGER PRIMARY KEY, path TEXT NOT NULL)",
    "solicitation (position INTEGER PRIMARY KEY, path TEXT NOT NULL)",
    "seen (key TEXT PRIMARY KEY)",
)

Options = TypeVar("Options")


class Project:
    def __init__(self, path: Path) -> None:
        """Opens the project, or starts one if there is no such file."""
        self.path = path
        self._folder = real_path(path).parent
        _refuse_strangers(path)
        with self._guard("cannot be opened"):
            self._db = Database(sqlite3.connect(path, timeout=10), execute_plugins=False)
            is_current = self._db.execute("PRAGMA user_version").fetchone()[0] == FORMAT_VERSION
        if not is_current:
            self._upgrade()

    def close(self) -> None:
        self._db.close()

    def revision(self) -> int:
        """Changes whenever another window or command has written to the file."""
        with self._guard("cannot be read"):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def sources(self) -> list[Path]:
        return self._paths("sources")

    def set_sources(self, paths: Sequence[Path]) -> None:
        self._set_paths("sources", paths)

    def termbases(self) -> list[Path]:
        return self._paths("termbases")

    def set_termbases(self, paths: Sequence[Path]) -> None:
        self._set_paths("termbases", paths)

    def solicitation(self) -> Path | None:
        return next(iter(self._paths("solicitation")), None)

    def set_solicitation(self, path: Path | None) -> None:
        self._set_paths("solicitation", [path] if path else [])

    def options(self, kind: type[Options]) -> Options:
        """A dataclass whose fields all have defaults, stored under its class's name."""
        with self._guard("cannot be read"):
            rows = self._db.table("options").rows_where("name = ?", [kind.__name__])
            return msgspec.json.decode(next((row["value"] for row in rows), "{}"), type=kind)

    def set_options(self, options: object) -> None:
        row = {"name": type(options).__name__, "value": msgspec.json.encode(options).decode()}
        with self._change():
            self._db.table("options").upsert(row, pk="name")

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
            return {row["key"]: _decision(row) for row in self._db.table("decisions").rows}

    def edit(self, edits: Iterable[Edit]) -> None:
        """Writes only the edited fields, so two windows never undo each other's work."""
        with self._change():
            for edit in edits:
                row = {"key": edit.key, "wording": edit.wording, edit.field: edit.value or None}
                self._db.table("decisions").upsert(row, pk="key")
            self._db.table("decisions").delete_where(f"coalesce({', '.join(EDITABLE)}) IS NULL")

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
            draft.set_termbases(self.termbases())
            draft.set_solicitation(self.solicitation())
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

    def _upgrade(self) -> None:
        """Each format has only added tables and columns, so one step brings any up to date."""
        with self._change():
            for table in _TABLES:
                self._db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            for field in EDITABLE:
                if field not in self._db.table("decisions").columns_dict:
                    self._db.execute(f"ALTER TABLE decisions ADD COLUMN {field} TEXT")
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _paths(self, table: str) -> list[Path]:
        with self._guard("cannot be read"):
            rows = self._db.table(table).rows_where(order_by="position")
            return [self._absolute(row["path"]) for row in rows]

    def _set_paths(self, table: str, paths: Sequence[Path]) -> None:
        with self._change():
            self._db.table(table).delete_where()
            self._db.table(table).insert_all({"path": self._relative(path)} for path in paths)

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


def _decision(row: dict[str, str | None]) -> Decision:
    """A field that holds a list is stored as JSON."""
    fields = {
        name: msgspec.json.decode(value) if EDITABLE.get(name) == () else value
        for name, value in row.items()
        if value is not None
    }
    return msgspec.convert(fields, Decision)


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
