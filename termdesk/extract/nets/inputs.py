"""What a net is shown of each candidate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from termdesk.arrays import Bools, Floats, Ints
from termdesk.extract.candidates import Candidates
from termdesk.extract.context import Surroundings

WORDS = 4  # The longest term that the nets take.

Vectors = NDArray[np.float16]


@dataclass(frozen=True)
class Inputs:
    """Candidates share their words' vectors, since a book has too many to copy."""

    vectors: Vectors
    places: Ints  # A row a candidate: where each of its vectors is, or -1 for padding.

    def __len__(self) -> int:
        return len(self.places)

    def take(self, rows: Ints) -> Floats:
        places = self.places[rows]
        taken = self.vectors[places].astype(np.float32)
        taken[places < 0] = 0
        return taken

    @classmethod
    def joined(cls, parts: Sequence["Inputs"]) -> "Inputs":
        offsets = np.cumsum([0, *(len(part.vectors) for part in parts[:-1])])
        places = [
            np.where(part.places < 0, -1, part.places + offset)
            for part, offset in zip(parts, offsets, strict=True)
        ]
        return cls(np.concatenate([part.vectors for part in parts]), np.concatenate(places))


def readable(found: Candidates) -> Bools:
    """Phrases of the text that are short enough for the nets."""
    return np.asarray(((found.end - found.start)[found.first] <= WORDS) & (found.topic_kind == 0))


def introductions(found: Candidates, around: Surroundings, cues: Floats) -> Ints:
    """The mention at which each readable candidate is read: the most defining one in prose."""
    fits = found.end - found.start <= WORDS
    return found.best((cues + 100 * ~around.in_heading + 200 * fits).astype(np.float32))


def words_of(found: Candidates, mentions: Ints) -> tuple[Ints, Ints]:
    """The words that the mentions cover, and a row for each mention of its places among them."""
    grid = found.start[mentions, None] + np.arange(WORDS)
    inside = grid < found.end[mentions, None]
    words = np.unique(grid[inside])
    return words, np.where(inside, np.searchsorted(words, grid), -1)
