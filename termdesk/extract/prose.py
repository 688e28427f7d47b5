"""The prose of a set of documents as one run of tagged words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termdesk.domain.document import Block, BlockKind, Document
from termdesk.extract import tagger
from termdesk.extract.arrays import Bools, Floats, Ints, run_starts
from termdesk.language.masking import MASK, masked, stretches
from termdesk.language.wording import stems

_HYPHENS = ("-", "‐", "‑", "–")
_STOPS = (".", "?", "!")
_CLOSERS = (")", "]", "”", "’", '"')


@dataclass(frozen=True)
class Prose:
    """Arrays have one item a word. Punctuation counts as words; "fail-safe" is one."""

    text: str  # The blocks, a line each.
    blocks: list[Block]
    block_places: Ints  # For each block: its document, its number there, its offset in `text`.
    spellings: list[str]  # Each distinct word as written, or MASK.
    spelling: Ints
    tag: Ints
    start: Ints
    end: Ints
    block: Ints

    def __len__(self) -> int:
        return len(self.tag)

    def where(self, test: Callable[[str], object]) -> Bools:
        return np.array([bool(test(word)) for word in self.spellings], dtype=bool)[self.spelling]

    def measure(self, value: Callable[[str], float]) -> Floats:
        return np.array([value(word) for word in self.spellings], np.float32)[self.spelling]

    def among(self, *words: str) -> Bools:
        return np.isin(self._lowered, words)[self.spelling]

    def tagged(self, *prefixes: str) -> Bools:
        return np.array([name.startswith(prefixes) for name in tagger.tag_names()])[self.tag]

    def in_blocks(self, test: Callable[[Block], object]) -> Bools:
        return np.array([bool(test(block)) for block in self.blocks], dtype=bool)[self.block]

    def under_heading(self, title: re.Pattern[str]) -> Bools:
        """Words in a section whose heading matches."""
        heads = self.in_blocks(lambda b: b.kind is BlockKind.HEADING and title.search(b.text))
        return np.asarray(np.bincount(self.section, heads) > 0)[self.section]

    @cached_property
    def acronym_like(self) -> Bools:
        return self.where(lambda word: sum(map(str.isupper, word)) > 1)

    @cached_property
    def _lowered(self) -> np.ndarray:
        return np.array([word.lower()[:20] for word in self.spellings])

    @cached_property
    def sentence(self) -> Ints:
        stop = self.among(*_STOPS)
        # The tokenizer leaves a full stop attached to code.
        code = np.flatnonzero(self.among(MASK))
        stop[code] = [self.text[end - 1] == "." for end in self.end[code].tolist()]
        stop |= np.roll(stop, 1) & self.among(*_CLOSERS)
        spaced = self.start > np.roll(self.end, 1)
        opens = np.roll(stop, 1) & spaced & ~self.where(lambda word: word[0].islower())
        return np.cumsum(opens | run_starts(self.block)) - 1

    @cached_property
    def sentence_starts(self) -> Ints:
        """Each sentence's first word, and last the number of words."""
        return np.append(np.flatnonzero(run_starts(self.sentence)), len(self))

    @cached_property
    def in_heading(self) -> Bools:
        return self.in_blocks(lambda block: block.kind is BlockKind.HEADING)

    @cached_property
    def section(self) -> Ints:
        return np.cumsum(self.in_heading & run_starts(self.block))

    @cached_property
    def shouted(self) -> Bools:
        """In a sentence of several words, all in capitals."""
        lower = np.bincount(self.sentence, self.where(lambda w: w != w.upper()))
        upper = np.bincount(self.sentence, self.where(str.isupper))
        heading = self.in_heading[self.sentence_starts[:-1]]
        return np.asarray((lower == 0) & ((upper > 1) | heading))[self.sentence]

    @cached_property
    def stems(self) -> list[tuple[str, ...]]:
        """For each spelling. Capitals that appear only in shouted sentences make no acronym."""
        calm = np.bincount(self.spelling, ~self.shouted, len(self.spellings)).tolist()
        return [
            () if word == MASK else stems(word if uses else word.lower())
            for word, uses in zip(self.spellings, calm, strict=True)
        ]

    @cached_property
    def lemmas(self) -> tuple[list[str], Ints]:
        """The lemmas of each distinct word and tag, and which of them each word has."""
        names = tagger.tag_names()
        pairs, lemma = np.unique(self.spelling * len(names) + self.tag, return_inverse=True)
        words = [self.spellings[number] for number in (pairs // len(names)).tolist()]
        return tagger.lemmas(words, [names[tag] for tag in (pairs % len(names)).tolist()]), lemma


def read_prose(
    documents: Iterable[Document], progress: Callable[[float], None] = lambda _: None
) -> Prose:
    blocks, places, offset = [], [], 0
    for number, document in enumerate(documents):
        for position, block in enumerate(document.blocks):
            if block.kind is not BlockKind.CODE:
                blocks.append(block)
                places.append((number, position, offset))
                offset += len(block.text) + 1
    hidden = [masked(block) for block in blocks]
    parts = [(n, *stretch) for n, text in enumerate(hidden) for stretch in stretches(text)]
    batches = []
    for batch in tagger.tag(text for _, _, text in parts):
        batches.append(batch)
        progress((batch.text[-1] + 1) / len(parts))
    tokens = tagger.Tokens(*map(np.concatenate, zip(*batches, strict=True)))
    block_places = np.array(places)
    block_of, shift = np.array([part[:2] for part in parts])[tokens.text].T
    start = tokens.start + shift + block_places[block_of, 2]
    end = start + tokens.length

    text = "\n".join(hidden)
    _, firsts, spelling = np.unique(tokens.spelling, return_index=True, return_inverse=True)
    written = [text[a:b] for a, b in zip(start[firsts].tolist(), end[firsts].tolist(), strict=True)]
    first, last = _hyphenated(written, spelling, start, end)
    spelling, tag, start, end = spelling[first], tokens.tag[last], start[first], end[last]
    names = tagger.tag_names()
    joined = np.flatnonzero(last > first)
    spelling[joined] = len(written) + np.arange(len(joined))
    written += [text[start[word] : end[word]] for word in joined]
    nouns = np.array([name.startswith(("NOUN", "PROPN", "NUM")) for name in names])
    tag[joined[~nouns[tag[joined]]]] = names.index(tagger.COMPOUND)

    # Greek letters are words too: "α helix".
    letters = np.array([word.isalpha() for word in written])[spelling]
    tag[letters & np.isin(tag, [names.index("PUNCT"), names.index("SYM")])] = names.index("X")

    numbers: dict[str, int] = {}
    distinct = [numbers.setdefault(MASK if MASK in w else w, len(numbers)) for w in written]
    return Prose(
        "\n".join(block.text for block in blocks),
        blocks,
        block_places,
        list(numbers),
        np.array(distinct)[spelling],
        tag,
        start,
        end,
        block_of[first],
    )


def _hyphenated(
    written: Sequence[str], spelling: Ints, start: Ints, end: Ints
) -> tuple[Ints, Ints]:
    """The first and last token of each word."""
    hyphen = np.array([word in _HYPHENS for word in written])[spelling]
    solid = np.array([word[0].isalnum() and word[-1].isalnum() for word in written])[spelling]
    touching = start == np.roll(end, 1)
    link = hyphen & touching & np.roll(touching & solid, -1) & np.roll(solid, 1)
    first = np.flatnonzero(~(link | np.roll(link, 1)))
    return first, np.append(first[1:], len(start)) - 1
