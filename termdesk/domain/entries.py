"""The entries of a glossary and an index."""

from dataclasses import dataclass

from termdesk.domain.document import Place


@dataclass(frozen=True, slots=True)
class Locator:
    label: str  # As printed in the index: "41", "71–73", "3.2" or a section's title.
    place: Place
    last: Place | None = None  # Where a range ends.
    defining: bool = False


@dataclass(frozen=True, slots=True)
class IndexEntry:
    heading: str
    letter: str  # The group that it is filed under.
    locators: tuple[Locator, ...]
    subentries: tuple["IndexEntry", ...] = ()


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    term: str
    letter: str
    definition: str | None
    place: Place | None = None  # None for a definition that the writer typed.
