"""Finds the other names that a text gives: "a relief valve, also called a spill valve"."""

from collections import defaultdict

import numpy as np

from termdesk.arrays import Bools, Ints, run_starts
from termdesk.extract.candidates import LONGEST, Candidates
from termdesk.language.english import zipf
from termdesk.language.wording import singular

_MOST_BETWEEN = 7  # Words.
_EVERYDAY_ZIPF = 3.3
_NAMING = ("called", "known", "termed", "referred", "named", "aka", "a.k.a.")
_HEDGES = ("also", "sometimes", "often", "commonly", "formerly", "otherwise", "simply", "usually")
_FILLERS = ("is", "are", "which", "more", "as", "to", "a", "an", "the", "or", "just")
_MARKS = (",", "(", "—", "“", "”", '"')


def find_aliases(found: Candidates, is_term: Bools) -> dict[int, set[int]]:
    """For each candidate that has any, the candidates that the text says are the same thing."""
    prose = found.prose
    link = prose.among(*_NAMING, *_HEDGES, *_FILLERS, *_MARKS)
    edges = np.flatnonzero(run_starts(link.astype(np.int64)) | run_starts(prose.sentence))
    start, end = edges[:-1], edges[1:]
    runs = link[start] & (end - start <= _MOST_BETWEEN) & (start > 0)
    start, end = start[runs], end[runs]

    def holds(*words: str) -> Bools:
        running = np.append(0, np.cumsum(prose.among(*words)))
        return np.asarray(running[end] > running[start])

    # "A valve called a poppet" names a kind of valve, but "(called a poppet)" renames it.
    named = holds(*_NAMING) & holds("also", "sometimes", "formerly", "otherwise", "aka", "a.k.a.")
    named |= holds(*_NAMING) & holds(*_HEDGES) & holds("(", ",")
    offered = (end - start <= 3) & prose.among("(", ",")[start] & prose.among("or")[start + 1]
    kept = named | offered
    start, end, offered = start[kept], end[kept], ~named[kept]
    before, after = _longest(found, is_term, start, -1), _longest(found, is_term, end, 1)
    first, last = found.start[before] - 1, found.end[after]
    commas = np.append(0, np.cumsum(prose.among(",")))
    in_list = commas[start] > commas[prose.sentence_starts[prose.sentence[start - 1]]]
    closes = prose.among(",", ")").take(last, mode="clip")
    whole = ~prose.tagged("NOUN", "PROPN", "ADJ", "ADP").take(first, mode="clip") | (first < 0)
    whole &= ~(prose.tagged("NOUN", "PROPN") | prose.among("of")).take(last, mode="clip")
    sure = (before >= 0) & (after >= 0) & whole & (prose.sentence[start - 1] == prose.sentence[end])
    sure &= ~offered | (closes & (~in_list | prose.among("(")[start]))
    # "Expansion (or contraction)" offers a choice, and everyday words seldom need another name.
    everyday = prose.where(lambda word: zipf(singular(word.lower())) >= _EVERYDAY_ZIPF)
    for side in (before, after):
        sure &= ~(offered & everyday[found.start[side]] & (found.end - found.start == 1)[side])
    aliases = defaultdict(set)
    for one, other in found.candidate[np.column_stack([before, after])[sure]].tolist():
        if one != other:
            aliases[one].add(other)
            aliases[other].add(one)
    return dict(aliases)


def _longest(found: Candidates, is_term: Bools, edge: Ints, direction: int) -> Ints:
    """The longest mention of a term that ends (-1) or starts (1) at each edge, or -1."""
    longest = np.full(len(edge), -1)
    for length in range(1, LONGEST + 1):
        far = edge + direction * length
        mention = found.at(np.minimum(edge, far), np.maximum(edge, far))
        longest = np.where((mention >= 0) & is_term[found.candidate[mention]], mention, longest)
    return longest
