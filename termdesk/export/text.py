"""Results as plain text, for reading on a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.entries import GlossaryEntry, IndexEntry
from termdesk.domain.finding import Finding
from termdesk.domain.term import ListedTerm
from termdesk.export import UNDEFINED
from termdesk.export.punctuation import locator_separators


def prose(documents: Sequence[Document]) -> bytes:
    blocks = (block for document in documents for block in document.blocks)
    return _lines(f"{block.text}\n" for block in blocks if block.kind is not BlockKind.CODE)


def terms(listed: Sequence[ListedTerm]) -> bytes:
    rows = (
        f"{row.score:5.2f} {row.term.count:6}  {row.term.name}"
        + ("" if row.selected else "  (not selected)")
        for row in listed
    )
    return _lines(["Score   Uses  Term", *rows] if listed else ["No terms found."])


def findings(found: Sequence[Finding], documents: Sequence[Document]) -> bytes:
    lines = []
    for finding in found:
        places = (f"  {o.place(documents)}: {o.text(documents)}" for o in finding.occurrences)
        lines += [finding.message, *places, ""]
    return _lines(lines or ["No inconsistencies found."])


def glossary(entries: Sequence[GlossaryEntry]) -> bytes:
    return _lines(f"{entry.term}\n    {entry.definition or UNDEFINED}\n" for entry in entries)


def index(entries: Sequence[IndexEntry]) -> bytes:
    return _lines(_index_lines(entries, ""))


def _index_lines(entries: Iterable[IndexEntry], indent: str) -> Iterator[str]:
    for entry in entries:
        locators = "".join(separator + x.label for separator, x in locator_separators(entry))
        yield indent + entry.heading + locators
        yield from _index_lines(entry.subentries, indent + "  ")


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
