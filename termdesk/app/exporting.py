"""Chooses the format of a result, and saves it without harming a source."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.export import markdown, saving

SUFFIXES = {"docx": ".docx", "markdown": ".md", "json": ".json", "text": ".txt"}
BOOK_FORMATS = tuple(SUFFIXES)
LIST_FORMATS = ("text", "json")
_MODULES = {"docx": "word"}


def format_of(path: Path, formats: Sequence[str]) -> str:
    for name in formats:
        if path.suffix.lower() == SUFFIXES[name]:
            return name
    endings = ", ".join(SUFFIXES[name] for name in formats)
    raise FileError(path, f"must end in one of {endings}")


def render(result: str, format_name: str, *content: object) -> bytes:
    """Each format's module has a function for each result: `glossary`, `index`, `terms`..."""
    module = import_module(f"termdesk.export.{_MODULES.get(format_name, format_name)}")
    return bytes(getattr(module, result)(*content))


def save(path: Path, content: bytes, protected: Iterable[Path]) -> None:
    with suppress(OSError):
        if path.exists() and any(other.exists() and path.samefile(other) for other in protected):
            raise FileError(path, "is one of the files being read; choose another name")
    saving.save(path, content)


def is_export(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix == ".md" and path.is_file():
            return markdown.is_export(path)
        if path.suffix == ".docx" and path.is_file():
            return bool(import_module("termdesk.export.word").is_export(path))
    return False
