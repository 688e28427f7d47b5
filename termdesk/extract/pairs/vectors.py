"""How near words are in meaning, by a table distilled from a sentence encoder."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from termdesk.arrays import Floats, numbered
from termdesk.bundled import MODELS

FILE = MODELS / "pairs" / "word-vectors.npz"


@cache
def _table() -> tuple[dict[str, int], Floats]:
    with np.load(FILE) as stored:
        words, vectors = stored["words"].tobytes().decode().split(), stored["vectors"]
    unknown = np.zeros((1, vectors.shape[1]), np.float32)
    return {word: row for row, word in enumerate(words)}, _unit(np.vstack([vectors, unknown]))


def vectors(phrases: Iterable[str]) -> Floats:
    """A row of length 1 for each phrase, or of zeros if none of its words is known."""
    rows, table = _table()
    distinct, which = numbered(phrases)
    words = [[rows.get(word, -1) for word in phrase.split()] or [-1] for phrase in distinct]
    starts = np.cumsum([0, *map(len, words)])[:-1]
    return _unit(np.add.reduceat(table[[row for found in words for row in found]], starts))[which]


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9), np.float32)
