"""FastText's word vectors, which make do with a word's letters when the word itself is new."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from termdesk.arrays import Ints
from termdesk.extract.nets.inputs import Vectors
from termdesk.extract.prose import Prose


@dataclass(frozen=True)
class Subwords:
    table: Vectors  # A row for each of `words`, and then one for each bucket of letter runs.
    words: list[str]
    shortest: int
    longest: int

    def vectors(self, prose: Prose, words: Ints, progress: Callable[[float], None]) -> Vectors:
        spellings, which = np.unique(prose.spelling[words], return_inverse=True)
        known = {word: row for row, word in enumerate(self.words)}
        found = np.zeros((len(spellings), self.table.shape[1]), np.float16)
        for number, spelling in enumerate(spellings.tolist()):
            word = prose.spellings[spelling].lower()
            if rows := [known[word]] if word in known else list(self._buckets(word)):
                found[number] = self.table[rows].mean(0, dtype=np.float32)
        progress(1)
        return found[which]

    def _buckets(self, word: str) -> Iterator[int]:
        marked, buckets = f"<{word}>", len(self.table) - len(self.words)
        for size in range(self.shortest, self.longest + 1) if buckets else ():
            for start in range(len(marked) - size + 1):
                yield len(self.words) + _hash(marked[start : start + size]) % buckets


def _hash(letters: str) -> int:
    """FNV-1a over signed bytes, as FastText has it."""
    value = 2166136261
    for byte in memoryview(letters.encode(errors="replace")).cast("b"):
        value = (value ^ byte) * 16777619 % 2**32
    return value
