"""Finds a glossary's names in text that was not analysed for them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from termdesk.language.wording import stems

_LONGEST_KEY = 200
_BREAK = re.compile(r"[.,;:?!()\[\]—](?!\w)")


def stems_of(text: str) -> list[str]:
    """Punctuation becomes a stem that no name has."""
    return [stem for word in _BREAK.sub(" | ", text).split() for stem in stems(word) or ("|",)]


class Lookup:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = {key for key in keys if len(key) <= _LONGEST_KEY}
        self._openings = {key[:end] for key in self._keys for end in range(1, len(key) + 1)}

    def found(self, row: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each name among `stems_of` a text, the shorter first."""
        for start in [at for at, stem in enumerate(row) if stem in self._openings]:
            key = ""
            for end in range(start, len(row)):
                if (key := key + row[end]) not in self._openings:
                    break
                if key in self._keys:
                    yield start, end + 1, key

    def longest(self, row: Sequence[str]) -> Iterator[str]:
        """Leaves out a name that is inside another."""
        reach = 0
        for end, key in {start: (end, key) for start, end, key in self.found(row)}.values():
            if end > reach:
                reach = end
                yield key
