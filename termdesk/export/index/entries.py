"""An index's entries one after another, in words that can be printed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from termdesk.domain.index import IndexEntry
from termdesk.export.xml import clean

Lineage = tuple[IndexEntry, ...]  # A main entry, and its subentries down to the one in hand.

# Control characters, soft hyphens, and marks that would turn the rest of a line around.
_UNSEEN = re.compile("[\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def lineages(entries: Iterable[IndexEntry], above: Lineage = ()) -> Iterator[Lineage]:
    for entry in entries:
        yield (lineage := (*above, entry))
        yield from lineages(entry.subentries, lineage)


def name(lineage: Lineage) -> str:
    """As a cross-reference gives it."""
    return ": ".join(printable(entry.heading) for entry in lineage)


def printable(text: str) -> str:
    """One line, which is never empty."""
    words = (
        _UNSEEN.sub("", clean(word.encode(errors="replace").decode())) for word in text.split()
    )
    return unicodedata.normalize("NFC", " ".join(filter(None, words))) or "\ufffd"


def cross_references(entry: IndexEntry) -> Iterator[tuple[str, list[str]]]:
    """The opening words of each, and the headings that it names."""
    if entry.see:
        yield "See", [printable(entry.see)]
    if entry.see_also:
        yield "See also", [printable(heading) for heading in entry.see_also]
