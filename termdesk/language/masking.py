"""Hides what is not prose, without moving any offsets."""

import re

from termdesk.domain.document import Block

MASK = "ǂ"  # A letter that English never uses, so a masked span tokenises as one word.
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
