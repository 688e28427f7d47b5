"""A disposable cache of analyses, keyed by content and by the pipeline that made them."""

import hashlib
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from termdesk import bundled, personal
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.term import Method
from termdesk.store.folders import cache_folder

MOST_BYTES = 200_000_000
_DIGEST_BYTES = 16
_CODE = ("domain", "language", "tagger", "extract")


class Extraction(NamedTuple):
    analysis: Analysis
    sought: frozenset[str]  # Keys that were looked for, however low they ranked.


class CacheEntry:
    """A cache that cannot be read or written costs time, and nothing else."""

    def __init__(self, documents: Sequence[Document], method: Method, model: Path) -> None:
        content = [[(b.kind, b.level, b.text, b.spans) for b in d.blocks] for d in documents]
        name = _digest(msgspec.msgpack.encode([method, _pipeline_version(model), content])).hex()
        self._path = cache_folder() / f"{name}.terms"

    def load(self) -> Extraction | None:
        with suppress(OSError, msgspec.DecodeError):
            stored = self._path.read_bytes()
            if stored[:_DIGEST_BYTES] == _digest(body := stored[_DIGEST_BYTES:]):
                self._path.touch()
                return msgspec.msgpack.decode(body, type=Extraction)
        return None

    def save(self, extraction: Extraction) -> None:
        body, folder = msgspec.msgpack.encode(extraction), self._path.parent
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(suffix=".terms", dir=folder, delete=False) as draft:
                draft.write(_digest(body) + body)
            Path(draft.name).replace(self._path)
            _evict(folder)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_DIGEST_BYTES]


def _pipeline_version(model: Path) -> list[tuple[str, int, int]]:
    """Changes with the code, the models, and any pattern or word list that the user edits."""
    files = [
        *(file for file in bundled.MODELS.rglob("*") if file.suffix != ".md"),
        *model.glob("*.*"),
        *personal.own_files(),
        *bundled.RESOURCES.rglob("*.t[xs][tv]"),
        *(file for part in _CODE for file in (bundled.PACKAGE / part).rglob("*.py")),
    ]
    return [(file.name, (s := file.stat()).st_size, s.st_mtime_ns) for file in sorted(files)]


def _evict(folder: Path) -> None:
    room = MOST_BYTES
    for entry in sorted(folder.glob("*.terms"), key=lambda entry: -entry.stat().st_mtime):
        if (room := room - entry.stat().st_size) < 0:
            entry.unlink()
