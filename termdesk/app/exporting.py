"""Chooses the format of a result, and saves it without harming a source."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from termdesk.domain.errors import FileError
from termdesk.export import saving
from termdesk.readers import limits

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
    return bytes(getattr(_module(format_name), result)(*content))


def save(path: Path, content: bytes, protected: Iterable[Path]) -> None:
    with suppress(OSError):
        if path.exists() and any(other.exists() and path.samefile(other) for other in protected):
            raise FileError(path, "is one of the files being read; choose another name")
    saving.save(path, content)


def is_export(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() in (".md", ".docx") and path.is_file():
            return _is_stamped(path, path.stat().st_mtime_ns)
    return False


@lru_cache(maxsize=limits.FILES)
def _is_stamped(path: Path, _modified: int) -> bool:
    """Remembered, since the window asks about a whole folder every second."""
    return bool(_module(format_of(path, BOOK_FORMATS)).is_export(path))


def _module(format_name: str) -> ModuleType:
    return import_module(f"termdesk.export.{_MODULES.get(format_name, format_name)}")
