"""Terms, and the places where they are used."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntFlag, StrEnum
from typing import NamedTuple


class Purpose(StrEnum):
    GLOSSARY = "glossary"  # What a reader needs defined.
    INDEX = "index"  # What a reader would look up.
    TERMINOLOGY = "terminology"  # Every specialised term.


class Method(StrEnum):
    COMBINED = "combined"
    PATTERNS = "patterns"


class Context(IntFlag):
    NESTED = 1  # Part of a longer term.
    BEFORE_NOUN = 2
    FORCED_CAPITAL = 4  # Opens a sentence, so its first letter says nothing.
    TITLED = 8  # In a heading, title or longer name, so none of its capitals say anything.
    PLURAL = 16


class Occurrence(NamedTuple):
    document: int
    block: int
    start: int
    end: int
    context: int = 0


PACKED_OCCURRENCE = struct.Struct("<5i")


@dataclass(frozen=True, slots=True)
class Term:
    key: str  # The same for every inflection, hyphenation and capitalisation.
    name: str  # The usual wording in the text.
    forms: tuple[str, ...]  # Commonest first.
    count: int  # Leaves out uses inside longer terms.
    scores: Mapping[Purpose, float]
    selected: frozenset[Purpose]
    packed_occurrences: bytes  # A book has too many to pass between processes as objects.
    definition: Occurrence | None = None  # The whole defining sentence.

    def occurrences(self, nested: bool = False) -> Iterator[Occurrence]:
        """In reading order."""
        skipped = 0 if nested else Context.NESTED.value
        for fields in PACKED_OCCURRENCE.iter_unpack(self.packed_occurrences):
            if not fields[4] & skipped:
                yield Occurrence._make(fields)
