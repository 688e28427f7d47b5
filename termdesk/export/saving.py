"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from termdesk.domain.errors import FileError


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


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError.from_os(path, "cannot be made a folder", error) from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".termdesk-{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
