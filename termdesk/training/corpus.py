"""Training books: a text, and its authors' glossary, index or both."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from termdesk import readers
from termdesk.domain.document import Document
from termdesk.extract.wording import term_key
from termdesk.readers.request import Request

_BRACKETED = re.compile(r"\s*\(([^()]*)\)")


@dataclass(frozen=True)
class Answers:
    """Lower-cased term keys, each with the wording that it came from."""

    glossary: dict[str, str]
    index: dict[str, str]
    introductions: dict[str, set[tuple[int, int]]]  # Lines and columns where a term is marked.


def book_folders(corpus: Path) -> list[Path]:
    return sorted(path.parent for path in corpus.glob("*/book.md"))


def read_book(folder: Path) -> Document:
    return readers.read(Request(folder / "book.md", folder))


def read_answers(folder: Path) -> Answers:
    glossary = _keys(row["term"] for row in _rows(folder / "glossary.tsv"))
    marks = _rows(folder / "marks.tsv")
    index = _keys(row["term"] for row in _rows(folder / "index.tsv"))
    introductions: dict[str, set[tuple[int, int]]] = {}
    for mark in filter(lambda mark: mark["kind"] == "glossary", marks):
        for key in _keys([mark["text"]]):
            introductions.setdefault(key, set()).add((int(mark["line"]), int(mark["start"]) + 1))
    return Answers(glossary, index or glossary | _keys(m["text"] for m in marks), introductions)


def _keys(printed: Iterable[str]) -> dict[str, str]:
    """An entry such as "relief valve (RV)" goes by its long form."""
    names = (_BRACKETED.sub("", entry) for entry in printed)
    return {key: name for name in names if (key := term_key(name).lower())}


def _rows(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
