"""Chooses the sentences that repay the neural classifier's time."""

from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from termdesk.arrays import Bools, Floats, Ints, spread
from termdesk.extract.candidates import Candidates
from termdesk.extract.passages import Passage, split_passages
from termdesk.extract.survey import Survey

WINDOW = 44  # Words. A longer sentence is cut down to the part around its candidate.
SHARE_READ = 0.24  # Of a long text's words.
WORDS_ALWAYS_READ = 60_000
# Terminology is far commoner than glossary or index terms, and needs the context less.
_PURPOSE_WEIGHTS = np.array([1, 0.5, 0.04], np.float32)
_FIRST_MENTION_WEIGHT = 0.2
_LEAST_PROMISE = 0.0008


class Shortlist(NamedTuple):
    kept: Bools  # Which candidates have a mention in the passages.
    survey: Survey  # Of those alone.
    passages: list[Passage]


def shortlist(
    survey: Survey, scores: Floats, tokenizer: Tokenizer, also: Ints | None = None
) -> Shortlist:
    """The most defining sentence of the most promising candidates, and then their first.

    `scores` come from the pattern method. `also` are mentions to read whatever their promise.
    """
    found = survey.candidates
    promise = (scores * _PURPOSE_WEIGHTS).max(1)
    hopeful = promise >= _LEAST_PROMISE
    in_prose = (~survey.around.in_heading).astype(np.float32)
    mentions = np.append(found.best(survey.cues + 100 * in_prose), found.best(in_prose))
    worth = np.append(promise, _FIRST_MENTION_WEIGHT * promise)
    order = np.argsort(-worth, kind="stable")[: (worth >= _LEAST_PROMISE).sum()]
    windows = _distinct(_windows(found, mentions[order]))
    budget = max(WORDS_ALWAYS_READ, SHARE_READ * len(found.prose))
    windows = windows[np.cumsum(windows[:, 1] - windows[:, 0]) <= budget]
    if also is not None:
        windows = _distinct(np.vstack([windows, _windows(found, also)]))

    reach = np.zeros(len(found.prose), np.int64)
    words, window = spread(windows[:, 0], windows[:, 1] - windows[:, 0])
    np.maximum.at(reach, words, windows[window, 1])
    kept = hopeful & (found.total(found.end <= reach[found.start]) > 0)
    short = survey.narrowed(kept)
    passages = split_passages(short.candidates, windows, tokenizer) if kept.any() else ()
    return Shortlist(kept, short, list(passages))


def _windows(found: Candidates, mentions: Ints) -> Ints:
    prose, word = found.prose, found.start[mentions]
    opens, closes = (prose.sentence_starts[prose.sentence[word] + n] for n in (0, 1))
    # Windows start on a grid, so that neighbours share one.
    step = WINDOW // 4
    lefts = opens + ((word - opens) // step * step - 2 * step + 3).clip(0)
    lefts = np.maximum(opens, np.minimum(lefts, closes - WINDOW))
    return np.column_stack([lefts, np.minimum(closes, lefts + WINDOW)])


def _distinct(windows: Ints) -> Ints:
    return windows[np.sort(np.unique(windows[:, 0], return_index=True)[1])]
