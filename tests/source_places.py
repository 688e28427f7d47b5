"""Follows the words of a text or light-markup document back to its files."""

import re

from termdesk.domain.document import Document
from termdesk.readers.sources import decode


def respelled(document: Document) -> list[tuple[str, str]]:
    """Each word that is not, letter for letter, the source it maps to; and that source."""
    sources = [decode(part.path.read_bytes(), part.path) for part in document.parts]
    found = []
    for block in document.blocks:
        for word in re.finditer(r"\S+", block.text):
            pieces = block.source(*word.span())
            written = "".join(sources[p.part][p.source_start : p.source_end] for p in pieces)
            if written != word[0]:
                found.append((word[0], written))
    return found


def places(document: Document, word: str) -> list[tuple[int | None, int | None]]:
    """The line and column of each time that `word` is read, in order."""
    found = (
        document.place(number, match.start())
        for number, block in enumerate(document.blocks)
        for match in re.finditer(re.escape(word), block.text)
    )
    return sorted((place.line, place.column) for place in found)


def places_in_source(text: str, word: str) -> list[tuple[int, int]]:
    return [
        (number, match.start() + 1)
        for number, line in enumerate(text.splitlines(), 1)
        for match in re.finditer(re.escape(word), line)
    ]
