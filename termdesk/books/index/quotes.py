"""Names a place by the words around it, so that it is found again in new proofs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from rapidfuzz import fuzz, process

from termdesk.books.index.book import Book
from termdesk.books.index.passages import Extent

_CONTEXT = 80  # Characters on each side.
_LONGEST = 200
_PROBE = 12
_MOST_HITS = 50  # Of one probe. More would be a phrase that tells nothing.
_ALIKE = 75  # Out of 100.
_SIGNS = str.maketrans("⟦⟧¶", "   ")
_QUOTE = re.compile(r"([^¶]*) ¶ ([^⟦]*)⟦([^⟧]*)⟧([^¶]*)(?:¶ (\d{1,6}))?")


class Quotes:
    """A quote reads "Valves ¶ Oil flows to the ⟦relief valve⟧ when": a title, and the words."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._found: dict[str, Extent | None] = {}

    def quote(self, extent: Extent) -> str:
        book = self._book
        start, end = extent[0], min(extent[1], extent[0] + _LONGEST)
        title = book.sections[book.section_at(start)].title[:_LONGEST]
        if book.is_heading[book.line_at(start)]:
            parts = [title, "", title, ""]
            start = book.title_extent(book.section_at(start))[0]
        else:
            words = book.text[start:end]
            parts = [title, book.before(start, _CONTEXT), words, book.after(end, _CONTEXT)]
        title, before, words, after = (part.translate(_SIGNS) for part in parts)
        twins = self._exact(title, before, words, after)
        number = f"¶ {twins.index(start) + 1}" if start in twins[1:] else ""
        return f"{title} ¶ {before}⟦{words}⟧{after}{number}"

    def find(self, quote: str) -> Extent | None:
        if quote not in self._found:
            self._found[quote] = self._find(quote)
        return self._found[quote]

    def _find(self, quote: str) -> Extent | None:
        if not ((match := _QUOTE.fullmatch(quote)) and match[3]):
            return None
        title, before, words, after = match.group(1, 2, 3, 4)
        if twins := self._exact(title, before, words, after):
            start = twins[min(max(int(match[5] or 1), 1), len(twins)) - 1]
            return start, start + len(words)
        if (before, words, after) != ("", title, ""):
            return self._reworded(title, before, words, after)
        alike = process.extractOne(
            title, list(self._titled), scorer=fuzz.ratio, score_cutoff=_ALIKE
        )
        return self._book.title_extent(self._titled[alike[0]][0]) if alike else None

    def _exact(self, title: str, before: str, words: str, after: str) -> list[int]:
        book = self._book
        if (before, words, after) == ("", title, ""):
            return [book.title_extent(section)[0] for section in self._titled.get(title, ())]
        starts = [hit + len(before) for hit in self._hits(before + words + after)]
        return [start for start in starts if self._title_at(start) == title] or starts

    def _reworded(self, title: str, before: str, words: str, after: str) -> Extent | None:
        """The block most like the quote, among those that still hold some piece of it."""
        book, wanted = self._book, before + words + after
        probes = (wanted[n : n + _PROBE] for n in range(0, len(wanted) - _PROBE + 1, _PROBE // 2))
        hits = (hit for probe in probes for hit in islice(self._hits(probe), _MOST_HITS))
        windows = {(book.line_at(hit), hit // len(wanted)) for hit in hits}
        best: tuple[float, int] | None = None
        for line, stretch in sorted(windows):
            opens = max(book.starts[line], (stretch - 1) * len(wanted))
            text = book.text[opens : min(book.end_of(line), (stretch + 2) * len(wanted))]
            if 2 * len(text) < len(wanted):
                continue
            if found := fuzz.partial_ratio_alignment(wanted, text, score_cutoff=_ALIKE):
                likeness = found.score + 5 * (self._title_at(opens) == title)
                place = opens + max(found.dest_start + len(before) - found.src_start, 0)
                if best is None or likeness > best[0]:
                    best = likeness, min(place, opens + len(text) - 1)
        return self._words_near(best[1], words) if best else None

    def _words_near(self, place: int, words: str) -> Extent:
        book = self._book
        opens = place - len(book.before(place, _CONTEXT))
        closes = place + len(book.after(place, _CONTEXT + len(words)))
        found = re.compile(re.escape(words), re.IGNORECASE).finditer(book.text, opens, closes)
        nearest = min(found, key=lambda match: abs(match.start() - place), default=None)
        return nearest.span() if nearest else (place, min(place + len(words), closes))

    def _hits(self, text: str) -> Iterator[int]:
        hit = -1
        while (hit := self._book.text.find(text, hit + 1)) >= 0:
            yield hit

    def _title_at(self, offset: int) -> str:
        return self._book.sections[self._book.section_at(offset)].title[:_LONGEST]

    @cached_property
    def _titled(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = defaultdict(list)
        for number, section in enumerate(self._book.sections):
            found[section.title[:_LONGEST].translate(_SIGNS)].append(number)
        return dict(found)
