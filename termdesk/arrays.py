"""NumPy shorthand."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def run_starts(values: Ints) -> Bools:
    """True wherever a value differs from the one before it."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def numbered(texts: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct texts in order of appearance, and which of them each text is."""
    numbers = defaultdict[str, int](count().__next__)
    which = np.fromiter(map(numbers.__getitem__, texts), np.int64)
    return list(numbers), which


def among(values: NDArray[np.integer], others: NDArray[np.integer]) -> Bools:
    """`np.isin`, which is several times slower for large numbers."""
    if not len(others):
        return np.zeros(len(values), dtype=bool)
    others = np.sort(others)
    return np.asarray(others.take(np.searchsorted(others, values), mode="clip") == values)


def group_max(groups: Ints, values: NDArray[np.number], size: int, empty: float = 0) -> Floats:
    highest = np.full(size, empty, dtype=np.float32)
    np.maximum.at(highest, groups, values.astype(np.float32))
    return highest


def spread(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Every position inside the given ranges, and the range that each belongs to."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners], owners
