"""Which stretches of each block are highlighted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from termdesk.domain.finding import Finding
from termdesk.domain.term import Context, Occurrence, Term


class Mark(NamedTuple):
    occurrence: Occurrence
    subject: Term | Finding


class Marks:
    """A book has too many occurrences to unpack on the window's thread, so they stay in arrays."""

    def __init__(self, terms: Sequence[Term] = (), findings: Iterable[Finding] = ()) -> None:
        self._terms = terms
        fields = len(Occurrence._fields)
        packed = b"".join(term.packed_occurrences for term in terms)
        rows = np.frombuffer(packed, "<i4").reshape(-1, fields)
        sizes = [len(term.packed_occurrences) // (4 * fields) for term in terms]
        rows = np.column_stack([rows, np.repeat(np.arange(len(terms)), sizes)])
        rows = rows[rows[:, 4] & Context.NESTED.value == 0]
        blocks = rows[:, 0] << 32 | rows[:, 1]
        order = np.lexsort((-rows[:, 3], rows[:, 2], blocks))
        self._rows, self._blocks = rows[order], blocks[order]
        self._flags: dict[tuple[int, int], list[Mark]] = defaultdict(list)
        for finding in findings:
            for occurrence in finding.occurrences:
                self._flags[occurrence[:2]].append(Mark(occurrence, finding))

    def in_block(self, document: int, block: int) -> list[Mark]:
        """Terms, never overlapping; then findings, which may lie over them."""
        code = document << 32 | block
        low, high = np.searchsorted(self._blocks, [code, code + 1])
        marks: list[Mark] = []
        for *fields, term in self._rows[low:high].tolist():
            occurrence = Occurrence(*fields)
            if not marks or marks[-1].occurrence.end <= occurrence.start:
                marks.append(Mark(occurrence, self._terms[term]))
        return marks + self._flags.get((document, block), [])
