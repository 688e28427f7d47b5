"""Reads the part-of-speech patterns that candidates must match."""

import re
from collections.abc import Sequence
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.language.english import entries

MOST_WORDS = 31  # With 32 tags, a word's symbol then fits ten bits.
_TAG_SLOTS = 32
_FIRST_LETTER = 0x100
_ITEM = re.compile(r"\w+|\S")


class Patterns:
    """A word's symbol is its tag's number, plus 32 times its place among the literal words."""

    def __init__(self, path: Path, tags: Sequence[str]) -> None:
        self.literals: list[str] = []
        self._path = path
        self._names = {
            tag: _any_of(range(number, _TAG_SLOTS * (MOST_WORDS + 1), _TAG_SLOTS))
            for number, tag in enumerate(tags)
        }
        choices = []
        for line in entries(path):
            name, defines, pattern = line.rpartition("=")
            if defines:
                self._names[name.strip()] = self._expression(pattern)
            else:
                choices.append(self._expression(pattern))
        self._pattern = re.compile("|".join(choices))
        self.symbols = sorted({ord(c) - _FIRST_LETTER for c in "".join(choices) if not c.isascii()})

    def literal_symbol(self, word: str) -> int:
        return _TAG_SLOTS * (self.literals.index(word) + 1)

    def match(self, symbols: Sequence[int]) -> bool:
        return self._pattern.fullmatch("".join(map(_letter, symbols))) is not None

    def _expression(self, pattern: str) -> str:
        expression = "".join(self._item(item) for item in _ITEM.findall(pattern))
        try:
            re.compile(expression)
        except re.error:
            raise FileError(self._path, f"has a malformed pattern: {pattern.strip()}") from None
        return f"(?:{expression})"

    def _item(self, item: str) -> str:
        if item in "|()?*+":
            return item
        if item in self._names:
            return self._names[item]
        if not item.islower():
            raise FileError(self._path, f"uses {item}, which is neither a tag nor defined above")
        if item not in self.literals:
            self.literals.append(item)
        if len(self.literals) > MOST_WORDS:
            raise FileError(self._path, f"names more than {MOST_WORDS} different words")
        return _any_of(range(first := self.literal_symbol(item), first + _TAG_SLOTS))


def _letter(symbol: int) -> str:
    return chr(_FIRST_LETTER + symbol)


def _any_of(symbols: range) -> str:
    return f"[{''.join(map(_letter, symbols))}]"
