"""What stands around each mention."""

from functools import cached_property

import numpy as np

from termdesk.arrays import Bools, Ints, group_max, run_starts, spread
from termdesk.extract.candidates import Candidates


class Surroundings:
    """Every array has one item a mention."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._prose = prose = candidates.prose
        sentence = prose.sentence[candidates.start]
        self.words_before = candidates.start - prose.sentence_starts[sentence]
        self.words_after = prose.sentence_starts[sentence + 1] - candidates.end

    def before(self, words: Bools, distance: int = 1) -> Bools:
        return words.take(self._candidates.start - distance, mode="clip") & (
            self.words_before >= distance
        )

    def after(self, words: Bools, distance: int = 1) -> Bools:
        return words.take(self._candidates.end + distance - 1, mode="clip") & (
            self.words_after >= distance
        )

    def neighbour(self, values: Ints, offset: int, outside: int) -> Ints:
        """The value of the word `offset` before (negative) or after, within the sentence."""
        if offset < 0:
            at, within = self._candidates.start + offset, self.words_before >= -offset
        else:
            at, within = self._candidates.end + offset - 1, self.words_after >= offset
        return np.where(within, values.take(at, mode="clip"), outside)

    @cached_property
    def modified(self) -> Bools:
        return self.before(self._prose.tagged("NOUN", "PROPN", "ADJ", "COMPOUND"))

    @cached_property
    def before_noun(self) -> Bools:
        noun, quality = self._prose.tagged("NOUN", "PROPN"), self._prose.tagged("ADJ", "COMPOUND")
        return self.after(noun) | (self.after(quality) & self.after(noun, 2))

    @cached_property
    def whole_phrase(self) -> Bools:
        return ~(self.modified | self.before_noun)

    @cached_property
    def plural(self) -> Bools:
        return self._prose.tagged("NOUN_PLURAL", "PROPN_PLURAL")[self._candidates.end - 1]

    @cached_property
    def in_heading(self) -> Bools:
        return self._prose.in_heading[self._candidates.start]

    @cached_property
    def whole_block(self) -> Bools:
        """All of its block, but for numbering, an article and punctuation."""
        prose = self._prose
        counted = (prose.letters > 1) & ~prose.among("the", "an")
        in_block = np.bincount(prose.block, counted)[prose.block[self._candidates.start]]
        return np.asarray(self._candidates.inside(counted) == in_block)

    @cached_property
    def forced_capital(self) -> Bools:
        prose = self._prose
        letters = np.cumsum(np.append(0, prose.letters > 0))
        start = self._candidates.start
        first_word = letters[start] == letters[start - self.words_before]
        openers = prose.among(":", "“", '"', "‘", "[", "—", "–", "-", "•", ".", "?", "!", ")", "|")
        return np.asarray(first_word | self.before(openers))

    @cached_property
    def titled(self) -> Bools:
        prose = self._prose
        capital = prose.capitalised
        opening = run_starts(prose.sentence)
        lower = prose.where(lambda word: word[0].islower())
        lower &= ~prose.tagged("ADP", "DET", "CCONJ", "SCONJ", "PART")
        title_case = (np.bincount(prose.sentence, lower) == 0)[prose.sentence]
        link = prose.among("of", "and", "for", "on", "in", "to", "the", "&", "’s", "'s", "/", ",")
        named = capital & ~opening
        in_name = self.before(named) | self.after(capital | prose.tagged("NUM"))
        in_name |= self.before(link) & self.before(named, 2)
        in_name |= self.after(link) & self.after(named, 2)
        return np.asarray((prose.in_heading | title_case)[self._candidates.start] | in_name)

    @cached_property
    def emphasised(self) -> Bools:
        """In bold or italics that reach no further than it does."""
        prose, candidates = self._prose, self._candidates
        spans = [
            (offset + span.start, offset + span.end)
            for block, offset in zip(prose.blocks, prose.block_places[:, 2].tolist(), strict=True)
            for span in block.spans
            if span.style.is_prose
        ]
        start, end = np.array(spans, np.int64).reshape(-1, 2).T
        first, after = np.searchsorted(prose.start, start), np.searchsorted(prose.start, end)
        after -= prose.among(".", ",", ":", ";")[after - 1]
        marked = np.zeros(len(candidates.start) + 1, dtype=bool)
        marked[candidates.at(first, after)] = True
        return marked[:-1] & ~self.in_heading

    def strongest_overlap(self, values: np.ndarray) -> np.ndarray:
        """The highest value among the mentions that share a word with each one."""
        candidates = self._candidates
        words, mention = spread(candidates.start, candidates.end - candidates.start)
        by_word = group_max(words, values[mention], len(self._prose), -np.inf)
        return np.maximum.reduceat(by_word[words], np.flatnonzero(run_starts(mention)))
