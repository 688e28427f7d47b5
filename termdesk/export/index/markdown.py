"""An index as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from termdesk.domain.document import Document
from termdesk.domain.index import Index, IndexEntry
from termdesk.export.index.punctuation import locator_separators
from termdesk.export.markdown import HEADER, escaped


def render(index: Index, documents: Sequence[Document]) -> bytes:
    entries = index.entries
    lines = [HEADER, "", "# Index"]
    for letter, group in groupby(entries, lambda entry: entry.letter):
        lines += ["", f"## {letter}", "", *_index_lines(group, "")]
    return "\n".join([*lines, ""]).encode(errors="replace")


def _index_lines(entries: Iterable[IndexEntry], indent: str) -> Iterator[str]:
    for entry in entries:
        line = f"{indent}- {escaped(entry.heading)}"
        for separator, locator in locator_separators(entry):
            label = escaped(locator.label)
            line += separator + (f"**{label}**" if locator.defining else label)
        yield line
        yield from _index_lines(entry.subentries, indent + "  ")
