"""The decoded text that changes are made in: a file, or a member of an ODT or EPUB."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from termdesk.export.fixes.changes import Edit, edited

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # It starts as UTF-16's does.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class Markup(StrEnum):
    PLAIN = "text"
    MARKDOWN = "markdown"
    RST = "rst"
    ASCIIDOC = "asciidoc"
    LATEX = "latex"
    XML = "xml"  # HTML too.


class UnfixableError(Exception):
    """Its message says why a change must be left to the writer."""


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    path: Path
    member: str | None
    markup: Markup
    content: bytes
    text: str  # As the readers decode it.

    def encoded(self, text: str) -> bytes:
        """As the file was saved. Raises `UnicodeEncodeError` for what its encoding lacks."""
        for mark, encoding in _MARKS.items():
            if self.content.startswith(mark):
                return mark + text.encode(encoding)
        one_byte_each = len(self.content) == len(self.text) and not self.text.isascii()
        return text.encode("cp1252" if one_byte_each else "utf-8")

    def with_edits(self, edits: Iterable[Edit]) -> bytes:
        return self.encoded(edited(self.text, edits))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's offset, and its text without the line end."""
        return ((line.start(), line[1]) for line in _LINE.finditer(self.text))
