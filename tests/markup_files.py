"""Writes small office, HTML and XML files, and shows what is read from them."""

import re
from html import unescape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from termdesk.domain.document import Document
from termdesk.readers import read
from termdesk.readers.request import Request

# Has accents, emoji, entities and a CRLF ahead of its later words.
AWKWARD = (
    "Caf\u00e9 \U0001f527 R&amp;D\r\n  na&#239;ve &#x1F600; \u00c5ngstr\u00f6m &lt;valve&gt; end"
)
AWKWARD_AS_READ = "Café 🔧 R&D naïve 😀 Ångström <valve> end"


def read_file(path: Path) -> Document:
    return read(Request(path, path.parent))


def read_files(folder: Path, files: dict[str, str]) -> Document:
    """Writes them all, and reads the first."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return read(Request(folder / next(iter(files)), folder))


def read_zip(path: Path, members: dict[str, str]) -> Document:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return read_file(path)


def texts(document: Document) -> list[str]:
    return [block.text for block in document.blocks]


def outline(document: Document) -> list[str]:
    return [f"{block.kind}{block.level or ''}: {block.text}" for block in document.blocks]


def styled(document: Document) -> list[str]:
    return [
        f"{span.style}: {block.text[span.start : span.end]}"
        for block in document.blocks
        for span in block.spans
    ]


def index_entries(document: Document) -> list[tuple]:
    return [mark[1:] for block in document.blocks for mark in block.index_marks]


def assert_words_map_back(document: Document) -> None:
    sources = []
    for part in document.parts:
        if part.member:
            with ZipFile(part.path) as archive:
                sources.append(archive.read(part.member).decode("utf-8-sig"))
        else:
            sources.append(part.path.read_bytes().decode("utf-8-sig"))
    for block in document.blocks:
        for word in re.finditer(r"\S+", block.text):
            pieces = block.source(*word.span())
            found = "".join(sources[p.part][p.source_start : p.source_end] for p in pieces)
            assert unescape(found) == word[0]
