"""Where to stop in a ranked list."""

import numpy as np

from termdesk.arrays import Bools, Floats
from termdesk.domain.term import Purpose

# Entries in an author's list for each that the candidates hold: the rest are worded otherwise.
_ENTRIES_A_TERM = {Purpose.GLOSSARY: 1.2, Purpose.INDEX: 1.6, Purpose.TERMINOLOGY: 1}
# Where all scores are low, the best F-measure comes from a list that is mostly wrong.
_LEAST_SCORE = {Purpose.GLOSSARY: 0.2, Purpose.INDEX: 0.12, Purpose.TERMINOLOGY: 0.2}


def selected(scores: Floats, eligible: Bools, purpose: Purpose) -> Bools:
    """The head of the list that has the best expected F-measure under the scores themselves."""
    order = np.flatnonzero(eligible & (scores >= _LEAST_SCORE[purpose]))
    order = order[np.argsort(-scores[order], kind="stable")]
    chosen = np.zeros(len(scores), dtype=bool)
    if len(order):
        wanted = _ENTRIES_A_TERM[purpose] * scores.sum(dtype=float)
        expected = np.cumsum(scores[order], dtype=float) / (np.arange(len(order)) + 1 + wanted)
        chosen[order[: expected.argmax() + 1]] = True
    return chosen
