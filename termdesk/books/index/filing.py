"""One thing as the index files it: one set of places, under one heading or several."""

from dataclasses import dataclass
from typing import NamedTuple

from termdesk.books.index.headings import Heading
from termdesk.books.index.passages import Passage


class Posting(NamedTuple):
    heading: Heading
    under: str | None = None  # The key of the filing whose heading it starts with.


@dataclass(frozen=True, slots=True, eq=False)
class Filing:
    key: str  # Where the writer's decision on it is kept.
    wording: str
    postings: tuple[Posting, ...]
    passages: tuple[Passage, ...] = ()
    related: tuple[str, ...] = ()  # The keys of the filings that it refers to.
    by_author: bool = False
    marked_see: tuple[str, ...] = ()  # The author's own cross-references, as written.
    marked_see_also: tuple[str, ...] = ()
