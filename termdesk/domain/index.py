"""A back-of-book index."""

from dataclasses import dataclass
from enum import StrEnum

from termdesk.domain.document import Place
from termdesk.domain.term import Occurrence


class Order(StrEnum):
    WORD_BY_WORD = "word-by-word"
    LETTER_BY_LETTER = "letter-by-letter"


class Layout(StrEnum):
    INDENTED = "indented"
    RUN_IN = "run-in"


@dataclass(frozen=True, slots=True)
class IndexOptions:
    order: Order = Order.WORD_BY_WORD
    layout: Layout = Layout.INDENTED
    length: int | None = None  # Entries and subentries. None suits the book.


@dataclass(frozen=True, slots=True)
class Locator:
    label: str  # As printed in the index: "41", "101–8", "§3.2" or a section's title.
    place: Place
    last: Place | None = None  # Where a range ends.
    defining: bool = False
    anchor: Occurrence | None = None  # The words that it points to.
    last_anchor: Occurrence | None = None  # The words with which its discussion ends.
    by_author: bool = False  # The source already holds a mark for it.


@dataclass(frozen=True, slots=True)
class IndexEntry:
    heading: str
    letter: str  # The group that it is filed under.
    locators: tuple[Locator, ...]
    subentries: tuple["IndexEntry", ...] = ()
    see: str | None = None  # A heading; "valves: relief" names a subentry.
    see_also: tuple[str, ...] = ()
    sort_as: str | None = None  # The writer's own sort key.
    by_author: bool = False  # The source already holds its cross-references and some locator.


class Flaw(StrEnum):
    UNDIVIDED = "undivided locators"
    LONE_SUBENTRY = "lone subentry"
    DANGLING = "dangling reference"
    CIRCULAR = "circular reference"
    LOST_LOCATOR = "lost locator"  # The words that the writer pointed to have left the text.


@dataclass(frozen=True, slots=True)
class IndexWarning:
    flaw: Flaw
    heading: tuple[str, ...]  # The entry's main heading, then its subheadings.
    message: str


@dataclass(frozen=True, slots=True)
class Index:
    entries: tuple[IndexEntry, ...]  # In order.
    options: IndexOptions
    warnings: tuple[IndexWarning, ...] = ()
