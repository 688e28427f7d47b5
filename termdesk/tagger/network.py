"""Tags each word by the three on either side of it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from termdesk import inference
from termdesk.arrays import Ints
from termdesk.tagger.hashing import word_keys
from termdesk.tagger.rules import FOLDER, NETWORK
from termdesk.tagger.tokens import as_trained

_REACH = 3
_BATCH = 4000  # Larger batches fall out of the processor's cache.
_GAP = -1


def tag_tokens(
    spellings: Sequence[str],
    spelling: Ints,
    passage: Ints,
    progress: Callable[[float], None] = lambda _: None,
    network: Path = FOLDER / NETWORK,
) -> Ints:
    """Each word's place in `tag_names`. Words of different passages do not see each other."""
    session, keys = inference.shipped(network), word_keys(list(map(as_trained, spellings)))
    places = np.arange(len(spelling)) + _REACH * passage
    row = np.full(places[-1] + 1 + 2 * _REACH, _GAP)
    row[places + _REACH] = spelling

    def tagged(start: int) -> Ints:
        distinct, words = np.unique(row[start : start + _BATCH + 2 * _REACH], return_inverse=True)
        present = (distinct != _GAP).astype(np.float32)[:, None]
        inputs = {"keys": keys[distinct], "present": present, "words": words}
        return np.asarray(session.run(None, inputs)[0])

    starts = range(0, places[-1] + 1, _BATCH)
    return np.concatenate(inference.in_parallel(tagged, starts, progress)).take(places)
