"""Builds a back-of-book index."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from termdesk.books.locators import Locating
from termdesk.books.sorting import letter, sort_key
from termdesk.domain.decision import Decision
from termdesk.domain.document import Document
from termdesk.domain.index import IndexEntry
from termdesk.domain.term import Term


def build_index(
    terms: Iterable[Term], documents: Sequence[Document], decisions: Mapping[str, Decision]
) -> list[IndexEntry]:
    """Terms that the writer has given the same heading share one entry."""
    filed: dict[str, dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for term in terms:
        decision = decisions.get(term.key)
        main, _, sub = ((decision and decision.index_heading) or "").partition(":")
        filed[main.strip() or term.headword][sub.strip()].append(term)
    locating = Locating(documents)

    def entry(heading: str, own: list[Term], below: Iterable[IndexEntry] = ()) -> IndexEntry:
        return IndexEntry(heading, letter(heading), locating.locators(own), tuple(below))

    entries = []
    for main in sorted(filed, key=sort_key):
        own, below = filed[main].pop("", []), filed[main]
        entries.append(entry(main, own, (entry(s, below[s]) for s in sorted(below, key=sort_key))))
    return entries
