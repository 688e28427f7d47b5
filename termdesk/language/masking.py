"""Hides what is not prose, without moving any offsets."""

import re
from collections.abc import Iterator

from termdesk.domain.document import Block

MASK = "ǂ"  # A letter that English never uses, so a masked span tokenises as one word.
LONGEST_STRETCH = 20_000
# The tokenizer is quadratic in the length of a word.
_ENDLESS_WORD = re.compile(r"(?<!\S)\S{100,}")


def masked(block: Block) -> str:
    parts, done = [], 0
    for start, end, style in block.spans:
        if not style.is_prose and end > done:
            parts += [block.text[done:start], MASK * (end - max(start, done))]
            done = end
    text = "".join([*parts, block.text[done:]])
    return _ENDLESS_WORD.sub(lambda match: MASK * len(match[0]), text)


def stretches(text: str) -> Iterator[tuple[int, str]]:
    """`text` in parts small enough to tag at once, with their offsets."""
    start = 0
    while start < len(text):
        end = text.find(" ", start + LONGEST_STRETCH) + 1 or len(text)
        yield start, text[start:end]
        start = end
