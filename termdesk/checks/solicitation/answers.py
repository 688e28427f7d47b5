"""The proposal's passages that share most with a requirement. Sharing words is not complying."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

import numpy as np

from termdesk.checks.solicitation.sentences import sentences
from termdesk.domain.comparison import Requirement, SolicitedTerm
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence
from termdesk.language.masking import masked
from termdesk.language.roots import telling_roots

MOST_ANSWERS = 3
_LEAST_SHARE = 0.16  # Of the requirement's weight.
_RUNNER_UP = 0.7  # Of the best passage's score.
_FEWEST_WORDS = 4
_HEADING, _LEAD_IN, _TERM = 0.4, 0.25, 1.5  # Weights, where a word of the text has 1.


def with_answers(
    requirements: Sequence[Requirement],
    terms: Sequence[SolicitedTerm],
    proposal: Sequence[Document],
) -> list[Requirement]:
    index = _Index(proposal, terms)
    return [replace(r, answers=index.best(_query(r))) for r in requirements]


def _query(requirement: Requirement) -> dict[str, float]:
    around = telling_roots(f"{requirement.lead_in} {requirement.topic}")
    query = {root: _LEAD_IN * weight for root, weight in around.items()}
    query |= telling_roots(requirement.text)
    return query | {f"={key}": _TERM for key in requirement.terms}


class _Index:
    """A passage is a sentence, or two in a row. It holds its terms in whatever wording."""

    def __init__(self, documents: Sequence[Document], terms: Iterable[SolicitedTerm]) -> None:
        named: dict[tuple[int, ...], list[tuple[int, str]]] = defaultdict(list)
        for term in (term for term in terms if not term.form_of):
            for use in term.wording.uses if term.wording else term.used:
                named[use[:2]].append((use.start, f"={term.key}"))
        self._passages: list[Occurrence] = []
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, document in enumerate(documents):
            heading: dict[str, float] = {}
            for at, block in enumerate(document.blocks):
                if block.kind is BlockKind.HEADING:
                    heading = dict.fromkeys(telling_roots(block.text), _HEADING)
                elif (
                    block.kind is not BlockKind.CODE and block.text.count(" ") >= _FEWEST_WORDS - 1
                ):
                    for start, end, held in _passages(masked(block), named[number, at]):
                        brevity = 1 / (0.9 + len(held) / 120)
                        for word, weight in (heading | dict.fromkeys(held, 1.0)).items():
                            postings[word][len(self._passages)] = weight * brevity
                        self._passages.append(Occurrence(number, at, start, end))
        self._postings = {
            word: (np.array([*found]), np.array([*found.values()]))
            for word, found in postings.items()
        }

    def best(self, query: dict[str, float]) -> tuple[Occurrence, ...]:
        count = len(self._passages)
        scores, shared, whole = np.zeros(count), np.zeros(count), 0.0
        for word, weight in query.items():
            rarity = 0.6  # A word that the proposal lacks counts against every passage alike.
            if word in self._postings:
                passages, weights = self._postings[word]
                rarity = log(1 + (count + 20) / len(passages)) / log(count + 21)
                scores[passages] += weight * rarity * weights
                shared[passages] += weight >= _LEAD_IN
            whole += weight * rarity
        scores[shared < min(2, len(query))] = 0
        least = max(_LEAST_SHARE * whole, _RUNNER_UP * scores.max(initial=0), 1e-9)
        good = np.flatnonzero(scores >= least)
        found: dict[tuple[int, ...], Occurrence] = {}
        for at in good[np.argsort(-scores[good], kind="stable")].tolist():
            found.setdefault(self._passages[at][:2], self._passages[at])
            if len(found) == MOST_ANSWERS:
                break
        return tuple(found.values())


def _passages(text: str, named: list[tuple[int, str]]) -> Iterable[tuple[int, int, set[str]]]:
    spans = list(sentences(text))
    held = [set(telling_roots(text[start:end])) for start, end in spans]
    for offset, term in named:
        held[bisect_right(spans, offset, key=lambda span: span[0]) - 1].add(term)
    for at, (start, end) in enumerate(spans):
        yield start, end, held[at]
        if at:
            yield spans[at - 1][0], end, held[at - 1] | held[at]
