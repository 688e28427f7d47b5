"""Writes a file whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.export.stamp import copy_names

CHANGED = "has changed since it was read, and was left alone"


def save(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            path.write_bytes(content)
        elif path.exists() and not os.access(path, os.W_OK):  # Renaming would ignore that.
            raise FileError(path, "is read-only")
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise FileError.from_os(path, "cannot be written", error) from None


def rewrite(path: Path, before: bytes, content: bytes) -> None:
    """Changes a source that still holds `before`. It keeps its owner, permissions and links."""
    real = Path(os.path.realpath(path))
    try:
        if not os.access(real, os.W_OK) and real.exists():
            raise FileError(path, "is read-only")
        with _draft(real, content, like=real) as draft:
            if real.read_bytes() != before:
                raise FileError(path, CHANGED)
            if (status := real.stat()).st_nlink > 1:
                _write_through(real, before, content)
                return
            if hasattr(os, "chown"):
                with suppress(OSError):  # Only an administrator may give a file away.
                    os.chown(draft, -1, status.st_gid)
                    os.chown(draft, status.st_uid, -1)
            draft.replace(real)
    except OSError as error:
        raise FileError.from_os(path, "cannot be written", error) from None


def save_copy(source: Path, content: bytes) -> Path:
    """Beside its source and as private, under the first name that holds nothing else."""
    path = source
    try:
        for path in copy_names(source):
            if path.is_file() and path.read_bytes() == content:
                break
            with suppress(FileExistsError), _draft(path, content, like=source) as draft:
                path.touch(exist_ok=False)
                draft.chmod(draft.stat().st_mode | stat.S_IWUSR)
                draft.replace(path)
                break
    except OSError as error:
        raise FileError.from_os(path, "cannot be written", error) from None
    return path


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError.from_os(path, "cannot be made a folder", error) from None


def _replace(path: Path, content: bytes) -> None:
    with _draft(path, content, like=path) as draft:
        draft.replace(path)


def _write_through(path: Path, before: bytes, content: bytes) -> None:
    """Renaming would part a file from its hard links. The draft has shown that there is room."""
    with path.open("r+b") as file:
        try:
            file.write(content)
            file.truncate()
        except BaseException:
            file.seek(0)
            file.write(before)
            file.truncate()
            raise


@contextmanager
def _draft(path: Path, content: bytes, like: Path) -> Iterator[Path]:
    draft = path.with_name(f".termdesk-{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            if like.exists():
                shutil.copymode(like, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
