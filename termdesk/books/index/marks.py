"""The entries that the author has placed in the source."""

from collections import defaultdict
from collections.abc import Iterator

from termdesk.books.index.book import Book
from termdesk.books.index.filing import Filing, Posting
from termdesk.books.index.headings import Heading, tidy, written
from termdesk.books.index.passages import Passage
from termdesk.domain.document import IndexMark


def marked_filings(book: Book) -> Iterator[Filing]:
    found: dict[Heading, list[tuple[int, IndexMark]]] = defaultdict(list)
    for line, block in enumerate(book.blocks):
        for mark in block.index_marks:
            if heading := tidy(mark.headings):
                found[heading].append((line, mark))
    for heading, marks in found.items():
        name = f"marked: {written(heading)}"
        places = (_place(book, n, m.offset) for n, m in marks if not (m.see or m.see_also))
        yield Filing(
            name,
            name,
            (Posting(heading),),
            tuple(Passage(place, place, by_author=True) for place in places),
            by_author=True,
            marked_see=tuple(dict.fromkeys(mark.see for _, mark in marks if mark.see)),
            marked_see_also=tuple(dict.fromkeys(m.see_also for _, m in marks if m.see_also)),
        )


def _place(book: Book, line: int, offset: int) -> tuple[int, int]:
    """The word that the mark stands in or after, or else the first."""
    text, shift = book.lines[line], book.starts[line]
    start = text.rfind(" ", 0, max(offset - 1, 0)) + 1
    end = text.find(" ", start + 1)
    return shift + start, shift + (len(text) if end < 0 else end)
