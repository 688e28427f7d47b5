"""The candidates that could be a thing's name, by their words."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from termdesk.arrays import Bools, Floats
from termdesk.extract.survey import Survey

Words = tuple[str, ...]  # Singular and in lower case; a hyphen divides words.
Frame = tuple[Words, Words]  # What stands before and after a place in a name.

_TERM_LIKE = 0.15  # The commoner name of a pair has this chance of being terminology.


class Names:
    def __init__(self, survey: Survey, scores: Floats) -> None:
        self.found, self.around, self.cues = survey.candidates, survey.around, survey.cues
        self.scores = scores
        found, prose = self.found, self.found.prose
        stems = [tuple(stem.lower() for stem in parts) for parts in prose.stems]
        spellings = prose.spelling.tolist()
        phrases = np.flatnonzero(found.topic_kind == 0)
        edges = (ends[found.first[phrases]].tolist() for ends in (found.start, found.end))
        self.words: dict[int, Words] = {
            number: tuple([stem for spelling in spellings[start:end] for stem in stems[spelling]])
            for number, start, end in zip(phrases.tolist(), *edges, strict=True)
        }
        self.by_words = {words: number for number, words in self.words.items()}

    @cached_property
    def term_like(self) -> Bools:
        return np.asarray(self.scores[:, -1] >= _TERM_LIKE)

    @cached_property
    def word_uses(self) -> dict[str, int]:
        prose, uses = self.found.prose, dict[str, int]()
        for stems, count in zip(prose.stems, np.bincount(prose.spelling).tolist(), strict=False):
            for stem in map(str.lower, stems):
                uses[stem] = uses.get(stem, 0) + count
        return uses

    @cached_property
    def standing_alone(self) -> Floats:
        """How many of each candidate's mentions are the whole of a name, as in "a new pump"."""
        found, around = self.found, self.around
        longer = found.at(found.start - 1, found.end)
        extended = self.term_like[found.candidate[longer]] & (longer >= 0)
        described = around.before(found.prose.tagged("ADJ")) & ~extended
        return found.total(around.whole_phrase | (described & ~around.before_noun))

    @cached_property
    def frames(self) -> dict[Frame, dict[str, int]]:
        """The names that stand alone, by each word and the words before and after it."""
        frames: dict[Frame, dict[str, int]] = defaultdict(dict)
        for number in np.flatnonzero(self.standing_alone).tolist():
            words = self.words.get(number, ())
            for at, word in enumerate(words):
                frames[words[:at], words[at + 1 :]][word] = number
        return dict(frames)
