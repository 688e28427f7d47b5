"""Training books: a text, with its authors' glossary, index or term list."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from termdesk import readers
from termdesk.domain.document import Document
from termdesk.domain.errors import FileError
from termdesk.domain.term import Purpose
from termdesk.language.wording import entry_keys
from termdesk.readers.request import Request
from termdesk.readers.term_table import read_rows


@dataclass(frozen=True)
class Answers:
    lists: dict[Purpose, set[str]]  # Lower-cased keys, for each list that the book has.
    introductions: dict[str, set[tuple[int, int]]]  # Lines and columns where a term is marked.
    extents: dict[int, list[tuple[int, int]]]  # The same marks by line: column and length.


def book_folders(corpus: Path) -> list[Path]:
    folders = sorted({path.parent for path in corpus.glob("*/book.*")})
    if not folders and not any(corpus.glob("book.*")):
        raise FileError(corpus, "holds no books; each needs a folder with a book.md in it")
    return folders or [corpus]


def read_book(folder: Path) -> Document:
    """book.md, or the book in any other format."""
    texts = sorted(folder.glob("book.*"), key=lambda path: (path.suffix != ".md", path))
    return readers.read(Request(texts[0], folder))


def read_answers(folder: Path) -> Answers:
    lists = {
        purpose: _keys(row["term"] for row in read_rows(path, "term"))
        for purpose in Purpose
        if (path := folder / f"{purpose}.tsv").exists()
    }
    if not lists:
        raise FileError(folder, "has no glossary.tsv, index.tsv or terminology.tsv")
    path = folder / "marks.tsv"
    marks = read_rows(path, "line", "start", "kind", "text") if path.exists() else []
    introductions: dict[str, set[tuple[int, int]]] = {}
    extents: dict[int, list[tuple[int, int]]] = {}
    for mark in filter(lambda mark: mark["kind"].lower() == "glossary", marks):
        if not (mark["line"].isdecimal() and mark["start"].isdecimal()):
            raise FileError(path, f"gives no line and start for “{mark['text']}”")
        line, column = int(mark["line"]), int(mark["start"]) + 1
        extents.setdefault(line, []).append((column, len(mark["text"])))
        for key in _keys([mark["text"]]):
            introductions.setdefault(key, set()).add((line, column))
    if marks and Purpose.INDEX not in lists:
        # A textbook's index is its key terms, and whatever else its authors marked.
        lists[Purpose.INDEX] = lists.get(Purpose.GLOSSARY, set()) | _keys(m["text"] for m in marks)
    return Answers(lists, introductions, extents)


def _keys(entries: Iterable[str]) -> set[str]:
    """A term with two names is learnt by its first, so that a list does not hold both."""
    return {key for entry in entries for key in entry_keys(entry)[:1]}
