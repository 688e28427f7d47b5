"""The network knows a word by hashes of its letters, which must be those that spaCy gave it."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from termdesk.arrays import Hashes, Ints, numbered
from termdesk.tagger.rules import REMEMBERED, rules

_LONGEST_SHAPE = 99
_REPEATS = re.compile(r"(.)\1{4,}", re.DOTALL)
_FIRST_SEED = 8


def word_keys(words: Sequence[str]) -> Ints:
    """For each word: four keys each for its lower case, first letter, ending and shape."""
    letters = {ord(letter): _letter_shape(letter) for letter in set("".join(words))}
    outlines, outline = numbered(word.translate(letters) for word in words)
    shapes = [_REPEATS.sub(r"\1" * 4, x) if len(x) <= _LONGEST_SHAPE else "LONG" for x in outlines]
    features = (
        [word.lower() for word in words],
        [word[0] for word in words],
        [word[-3:] for word in words],
        [shapes[number] for number in outline.tolist()],
    )
    keys, symbols = [], rules().symbols
    for seed, values in enumerate(features, _FIRST_SEED):
        distinct, which = numbered(values)
        ids = [symbols.get(text) or _murmur2(text) for text in distinct]
        keys.append(_murmur3(np.array(ids, np.uint64), seed)[which])
    return np.stack(keys, 1)


def _letter_shape(letter: str) -> str:
    if letter.isalpha():
        return "X" if letter.isupper() else "x"
    return "d" if letter.isdigit() else letter


@lru_cache(REMEMBERED)
def _murmur2(text: str) -> int:
    """MurmurHash64A, with a seed of 1."""
    factor, wrap, data = 0xC6A4A7935BD1E995, 2**64, text.encode(errors="replace")
    value = 1 ^ len(data) * factor % wrap
    for at in range(0, len(data), 8):
        block = int.from_bytes(data[at : at + 8], "little")
        if at + 8 <= len(data):
            block = block * factor % wrap
            block = (block ^ block >> 47) * factor % wrap
        value = (value ^ block) * factor % wrap
    value = (value ^ value >> 47) * factor % wrap
    return value ^ value >> 47


def _murmur3(ids: Hashes, seed: int) -> Ints:
    """The four 32-bit parts of each number's 128-bit MurmurHash3."""
    mixed = ids * 0x87C37B91114253D5
    low = ((mixed << 31 | mixed >> 33) * 0x4CF5AD432745937F ^ seed ^ 8) + (seed ^ 8)
    halves = np.column_stack([low, low + (seed ^ 8)])
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves = (halves ^ halves >> 33) * factor
    halves ^= halves >> 33
    halves[:, 0] += halves[:, 1]
    halves[:, 1] += halves[:, 0]
    return np.asarray(halves.astype("<u8").view("<u4"), np.int64)
