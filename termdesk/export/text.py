"""Results as plain text, for reading on a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.entries import GlossaryEntry, IndexEntry
from termdesk.domain.evaluation import Evaluation
from termdesk.domain.finding import Finding
from termdesk.domain.term import ListedTerm
from termdesk.export import UNDEFINED
from termdesk.export.punctuation import locator_separators

_EXAMPLES = 30


def prose(documents: Sequence[Document]) -> bytes:
    blocks = (block for document in documents for block in document.blocks)
    return _lines(f"{block.text}\n" for block in blocks if block.kind is not BlockKind.CODE)


def terms(listed: Sequence[ListedTerm], reasons: Sequence[str]) -> bytes:
    rows = (
        f"{row.score:5.2f}  {row.term.name:30}  {'' if row.selected else 'not selected; '}{reason}"
        for row, reason in zip(listed, reasons, strict=True)
    )
    return _lines([f"Score  {'Term':30}  Why", *rows] if listed else ["No terms found."])


def evaluation(result: Evaluation) -> bytes:
    lines = []
    for name, value in asdict(result).items():
        if isinstance(value, list):
            value = (
                f"{len(value)}: " + "; ".join(value[:_EXAMPLES]) + "…" * (len(value) > _EXAMPLES)
            )
        else:
            value = f"{value:.3f}"
        lines.append(f"{name.replace('_', ' ').capitalize():19}{value}")
    return _lines(lines)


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
