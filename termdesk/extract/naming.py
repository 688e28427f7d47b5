"""Chooses which of a term's wordings to call it by."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termdesk.arrays import run_starts
from termdesk.domain.term import Context
from termdesk.extract.prose import Prose
from termdesk.language import english
from termdesk.language.wording import singular

_WORD = re.compile(r"[^\W\d_]{2,}")
_FORCED, _TITLED = Context.FORCED_CAPITAL.value, Context.TITLED.value
_PLURAL = Context.PLURAL.value


class Name(NamedTuple):
    wording: str
    headword: str


class Naming:
    def __init__(self, prose: Prose) -> None:
        free = ~(prose.in_heading | prose.shouted | run_starts(prose.sentence))
        size = len(prose.spellings)
        uses = np.bincount(prose.spelling, free, size).tolist()
        self._free_uses = dict(zip(prose.spellings, uses, strict=True))
        proper = np.bincount(prose.spelling, prose.tagged("PROPN"), size)
        mostly = (proper > np.bincount(prose.spelling, minlength=size) / 2).tolist()
        self._proper = {word for word, yes in zip(prose.spellings, mostly, strict=True) if yes}

    def name(self, wordings: Sequence[str], contexts: Sequence[int]) -> Name:
        """The commonest wording, favouring the singular, and capitals that were freely chosen."""
        if wordings[0].islower() and len(set(wordings)) == 1:
            return Name(wordings[0], wordings[0])
        votes: Counter[str] = Counter()
        reasons: dict[str, int] = {}
        for (wording, context), uses in Counter(zip(wordings, contexts, strict=True)).items():
            reason = 0 if wording.islower() else context & (_FORCED | _TITLED)
            votes[wording] += uses * (1 if reason else 1000) * (1 if context & _PLURAL else 20)
            reasons[wording] = min(reason, reasons.get(wording, reason))
        wording = max(votes, key=votes.__getitem__)
        if not reasons[wording]:
            return Name(wording, wording)
        # Only the first word owes its capital to the start of a sentence.
        words = 1 if reasons[wording] == _FORCED else 0
        return Name(wording, _WORD.sub(lambda word: self._plain(word[0]), wording, count=words))

    def _plain(self, word: str) -> str:
        """The word as running text has it; failing that, as a dictionary would."""
        lower = word.lower()
        as_is, lowered = self._free_uses.get(word, 0), self._free_uses.get(lower, 0)
        if as_is or lowered:
            return lower if lowered >= as_is else word
        field = english.noun_fields().get(singular(lower))
        ordinary = field != "name" and (field or (word.isascii() and word not in self._proper))
        return lower if ordinary and (word.istitle() or len(word) > 5) else word
