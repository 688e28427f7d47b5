"""Recognises TermDesk's own exports by the stamp near their start."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from termdesk.export import STAMP

_HEAD = 200  # Bytes of a text file that a stamp lies within.


def is_stamped(path: Path) -> bool:
    if path.suffix.lower() != ".docx":
        with path.open("rb") as file:
            return STAMP.encode() in file.read(_HEAD)
    try:
        with ZipFile(path) as package, package.open("docProps/core.xml") as properties:
            return STAMP.encode() in properties.read(4096)
    except (BadZipFile, KeyError, NotImplementedError, RuntimeError, zlib.error):
        return False
