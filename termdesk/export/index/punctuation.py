"""How an index entry is punctuated, in every format."""

from collections.abc import Iterator

from termdesk.domain.index import IndexEntry, Locator


def locator_separators(entry: IndexEntry) -> Iterator[tuple[str, Locator]]:
    """Each locator with what precedes it. Section titles may hold commas, so they get more."""
    worded = any(not (x.place.page or x.label.startswith("§")) for x in entry.locators)
    for number, locator in enumerate(entry.locators):
        yield (", " if not worded else "; " if number else ": "), locator
