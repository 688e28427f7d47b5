"""What an indexer would object to."""

from collections.abc import Iterator, Mapping, Sequence

from termdesk.books.index.headings import Heading, shown
from termdesk.books.index.passages import MOST_PASSAGES
from termdesk.domain.index import Flaw, IndexEntry, IndexWarning


def flaws(entries: Sequence[IndexEntry]) -> Iterator[IndexWarning]:
    """In the index's order."""
    found = dict(_all(entries, ()))
    named = {shown(heading): entry for heading, entry in found.items()}
    for heading, entry in found.items():
        for flaw, cause in _flaws_of(shown(heading), entry, named):
            yield IndexWarning(flaw, heading, f"“{shown(heading)}” {cause}.")


def lost_locator(heading: Heading, quote: str) -> IndexWarning:
    words = quote.partition("⟦")[2].partition("⟧")[0]
    cause = f"has lost a locator: the passage with “{words}” is no longer in the text"
    return IndexWarning(Flaw.LOST_LOCATOR, heading, f"“{shown(heading)}” {cause}.")


def _all(entries: Sequence[IndexEntry], above: Heading) -> Iterator[tuple[Heading, IndexEntry]]:
    for entry in entries:
        yield (heading := (*above, entry.heading)), entry
        if entry.subentries:
            yield from _all(entry.subentries, heading)


def _flaws_of(
    name: str, entry: IndexEntry, named: Mapping[str, IndexEntry]
) -> Iterator[tuple[Flaw, str]]:
    if (count := len(entry.locators)) > MOST_PASSAGES:
        yield Flaw.UNDIVIDED, f"has {count} locators; divide them among subentries, or drop some"
    if len(entry.subentries) == 1:
        yield Flaw.LONE_SUBENTRY, f"has only one subentry, “{entry.subentries[0].heading}”"
    for target in _targets(entry):
        if target not in named:
            yield Flaw.DANGLING, f"refers to “{target}”, which is not in the index"
        elif _comes_back(name, target, named):
            yield Flaw.CIRCULAR, f"refers to “{target}”, which only leads back to it"
        elif _is_signpost(named[target]):
            yield Flaw.DANGLING, f"refers to “{target}”, which is itself only a cross-reference"


def _targets(entry: IndexEntry) -> tuple[str, ...]:
    return (entry.see, *entry.see_also) if entry.see else entry.see_also


def _is_signpost(entry: IndexEntry) -> bool:
    return not (entry.locators or entry.subentries)


def _comes_back(name: str, target: str, named: Mapping[str, IndexEntry]) -> bool:
    """Without passing an entry that has places of its own."""
    seen, waiting = set(), [target]
    while waiting:
        if (step := waiting.pop()) == name:
            return True
        if step not in seen and step in named and _is_signpost(named[step]):
            seen.add(step)
            waiting += _targets(named[step])
    return False
