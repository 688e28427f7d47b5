"""Chooses where an index entry points: pages, or sections where there are no pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from termdesk.domain.document import BlockKind, Document, Place
from termdesk.domain.index import Locator
from termdesk.domain.term import Occurrence, Term

MOST_PASSAGES = 5
_HEADING_WORTH = 4
_DEFINITION_WORTH = 5
_PASSING = 1 / 3  # A passage with less than this share of the best one's worth only mentions it.
_SECTION_NUMBER = re.compile(r"(?:[A-Z]\.)?\d{1,3}(?:\.\d+)*(?=\.? )")

# A document, and in it a sheet or the block that opens a section.
Passage = tuple[int, int]


class Locating:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._sections = [list(_section_starts(document)) for document in documents]
        labels = (
            (number, _section_label(block.text))
            for number, document in enumerate(documents)
            for block in document.blocks
            if block.kind is BlockKind.HEADING
        )
        self._files_with = Counter(label for _, label in set(labels))

    def locators(self, terms: Iterable[Term]) -> tuple[Locator, ...]:
        worth: Counter[Passage] = Counter()
        openings: dict[Passage, Occurrence] = {}
        defining = set()
        for term in terms:
            for occurrence in term.occurrences():
                passage = self._passage(occurrence)
                block = self._documents[occurrence.document].blocks[occurrence.block]
                worth[passage] += _HEADING_WORTH if block.kind is BlockKind.HEADING else 1
                openings.setdefault(passage, occurrence)
            if term.definition:
                defining.add(passage := self._passage(term.definition))
                worth[passage] += _DEFINITION_WORTH
                openings.setdefault(passage, term.definition)
        best = worth.most_common(MOST_PASSAGES)
        kept = {passage for passage, value in best if value >= _PASSING * best[0][1]} | defining
        return tuple(self._joined([(openings[p], p in defining) for p in sorted(kept)]))

    def _passage(self, occurrence: Occurrence) -> Passage:
        document = self._documents[occurrence.document]
        sheet = document.parts[0].sheet and occurrence.place(self._documents).sheet
        return occurrence.document, sheet or self._sections[occurrence.document][occurrence.block]

    def _joined(self, passages: Sequence[tuple[Occurrence, bool]]) -> list[Locator]:
        """Pages that follow one another become a range."""
        found: list[Locator] = []
        for occurrence, defining in passages:
            place = occurrence.place(self._documents)
            if found and _follows(found[-1].last or found[-1].place, place):
                first = found.pop()
                label = f"{self._page_label(first.place)}–{place.page}"
                found.append(Locator(label, first.place, place, defining or first.defining))
                continue
            label = self._page_label(place) if place.page else self._section(occurrence, place)
            if found and found[-1].label == label:
                found[-1] = replace(found[-1], defining=defining or found[-1].defining)
            else:
                found.append(Locator(label, place, None, defining))
        return found

    def _page_label(self, place: Place) -> str:
        return f"{place.path.stem} {place.page}" if len(self._documents) > 1 else f"{place.page}"

    def _section(self, occurrence: Occurrence, place: Place) -> str:
        start = self._sections[occurrence.document][occurrence.block]
        heading = self._documents[occurrence.document].blocks[start]
        if heading.kind is not BlockKind.HEADING:
            return f"{place.path.name}, line {place.line}" if place.line else place.path.name
        label = _section_label(heading.text)
        return f"{label} ({place.path.stem})" if self._files_with[label] > 1 else label


def _section_starts(document: Document) -> Iterator[int]:
    """For each block, its heading. Before any heading, a block is a passage of its own."""
    start = None
    for number, block in enumerate(document.blocks):
        start = number if block.kind is BlockKind.HEADING else start
        yield number if start is None else start


def _section_label(heading: str) -> str:
    number = _SECTION_NUMBER.match(heading)
    return f"§{number[0]}" if number else heading


def _follows(last: Place, place: Place) -> bool:
    return last.sheet is not None and (last.path, last.sheet + 1) == (place.path, place.sheet)
