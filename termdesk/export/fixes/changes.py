"""One use reworded, as the fewest whole words that have to change."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from termdesk.domain.document import Block
from termdesk.domain.term import Occurrence

_TOKEN = re.compile(r"[^\W_]+|.")
_PLAIN_HYPHENS = str.maketrans("‐‑", "--")


class Edit(NamedTuple):
    """`text` takes the place of `[start:end]`, in a block's text or in a source."""

    start: int
    end: int
    text: str

    @property
    def leads(self) -> bool:
        """Whether it only adds words that belong with what follows, as "oil " does."""
        return self.start == self.end and not self.text[-1].isalnum() and self.text[0].isalnum()


class Refusal(NamedTuple):
    edit: Edit
    reason: str


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    use: Occurrence
    block: Block
    start: int  # Of `old`, which takes in any article or possessive that changes too.
    old: str
    new: str
    edits: tuple[Edit, ...]  # In the block's text.


def word_edits(old: str, new: str, offset: int) -> tuple[Edit, ...]:
    """Spaces are matched like words, so that a line break among them stays where it is."""
    if (plain := old.translate(_PLAIN_HYPHENS)) != new:  # A no-break hyphen is there on purpose.
        old = plain
    return tuple(_edits(list(_TOKEN.finditer(old)), _TOKEN.findall(new), offset))


def in_order(edit: Edit) -> tuple[int, int]:
    """Additions at one place keep the order that they were given in."""
    return edit.start, edit.end


def edited(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`text` starts at `offset`. The edits do not overlap."""
    parts, done = [], 0
    for start, end, new in sorted(edits, key=in_order):
        parts += [text[done : start - offset], new]
        done = end - offset
    return "".join([*parts, text[done:]])


def _edits(old: list[re.Match[str]], new: list[str], offset: int) -> Iterator[Edit]:
    starts = [offset + token.start() for token in old] + [offset + old[-1].end()]
    words = [token[0] for token in old]
    if len(words) == len(new):
        steps = [("replace", n, n + 1, n, n + 1) for n in range(len(new))]
    else:
        matcher = SequenceMatcher(None, _folded(words), _folded(new), autojunk=False)
        steps = [*matcher.get_opcodes()]
    for kind, left, right, first, last in steps:
        if kind == "equal":  # But for capitals.
            yield from _edits(old[left:right], new[first:last], offset)
        elif words[left:right] != new[first:last]:
            yield Edit(starts[left], starts[right], "".join(new[first:last]))


def _folded(tokens: list[str]) -> list[str]:
    return [token.casefold() for token in tokens]
