"""Scores and selects the terms again, as the writer's decisions suggest."""

import gc
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from termdesk.app.learning.features import Features, describe
from termdesk.app.learning.odds import Numbers, Rows, chances
from termdesk.app.learning.options import Learner, Learning
from termdesk.app.learning.taste import Leanings, learn_taste, spreads
from termdesk.app.review import Decisions
from termdesk.app.steps import Steps, batches, mapped
from termdesk.arrays import Bools
from termdesk.domain.decision import Verdict
from termdesk.domain.document import Document
from termdesk.domain.term import Purpose, Term
from termdesk.extract.cutoff import selected

FEWEST_DECISIONS = 5
_LABELS = {Verdict.ACCEPTED: 1, Verdict.REJECTED: -1, None: 0}


@dataclass(frozen=True)
class Lesson:
    """All that a re-ranking depends on. The empty one changes nothing."""

    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    carried: Leanings = field(default_factory=dict)
    co_training: bool = False

    @classmethod
    def of(cls, decisions: Decisions, learning: Learning, scored: Set[str]) -> "Lesson":
        if learning.learner is Learner.OFF:
            return cls()
        verdicts = {key: v for key, v in learning.verdicts(decisions).items() if key in scored}
        enough = verdicts if len(verdicts) >= FEWEST_DECISIONS else {}
        return cls(enough, learning.carried, learning.learner is Learner.CO_TRAINING)


class Reranking(NamedTuple):
    lesson: Lesson
    terms: Sequence[Term]
    leanings: Leanings


class Reranker:
    """Describes the terms once, however often it learns."""

    def __init__(
        self, terms: Sequence[Term], documents: Sequence[Document], prior: Leanings | None = None
    ) -> None:
        self._terms, self._documents, self._prior = terms, documents, prior
        self._places = [n for n, term in enumerate(terms) if term.count and term.scores]
        self._features: Mapping[Purpose, Features] | None = None
        self._last = Reranking(Lesson(), terms, {})

    def rerank(self, lesson: Lesson) -> Steps[Reranking]:
        if not (self._places and (lesson.verdicts or lesson.carried)):
            return Reranking(lesson, self._terms, lesson.carried)
        if lesson != self._last.lesson:
            self._last = yield from self._learn(lesson)
        return self._last

    def _learn(self, lesson: Lesson) -> Steps[Reranking]:
        terms = yield from mapped(self._terms.__getitem__, self._places)
        if self._features is None:
            self._features = yield from describe(terms, self._documents)
        given = yield from mapped(lambda term: _LABELS[lesson.verdicts.get(term.key)], terms)
        scores, chosen = yield from _as_given(terms)
        labels, eligible = np.array(given), _eligible(scores, chosen)
        leanings = dict(lesson.carried)
        for column, purpose in enumerate(Purpose):
            carried = lesson.carried.get(purpose, {})
            if (features := self._features.get(purpose)) and (lesson.verdicts or carried):
                rows = features.terms
                decided = np.flatnonzero(labels[rows])
                verdicts = dict(zip(decided.tolist(), labels[rows[decided]] > 0, strict=True))
                spread = (self._prior or spreads())[purpose]
                odds, leanings[purpose] = yield from learn_taste(
                    features, verdicts, spread, carried, lesson.co_training
                )
                scores[rows, column] = own = chances(odds).round(4)
                chosen[rows, column] = _cut(own, eligible[rows, column], decided, purpose)
                yield
        chosen[:, -1] |= chosen[:, 0]  # What needs defining is terminology.
        return Reranking(lesson, (yield from self._rescored(scores, chosen)), leanings)

    def _rescored(self, scores: Numbers, chosen: Bools) -> Steps[list[Term]]:
        terms, purposes = list(self._terms), list(Purpose)
        # A set for each choice of lists, shared by all the terms that have it.
        bits = 1 << np.arange(len(purposes))
        sets = [frozenset(compress(purposes, n & bits)) for n in range(2 ** len(purposes))]
        for batch in batches(range(len(scores)), 200):
            part = slice(batch[0], batch[-1] + 1)
            rows = self._places[part], scores[part].tolist(), (chosen[part] @ bits).tolist()
            for place, given, choice in zip(*rows, strict=True):
                term = terms[place]
                own = {p: s for p, s in zip(purposes, given, strict=True) if p in term.scores}
                terms[place] = replace(term, scores=own, selected=sets[choice])
            gc.freeze()  # Terms have no cycles, and a walk through them would stall the window.
            yield
        return terms


def _as_given(terms: Sequence[Term]) -> Steps[tuple[Numbers, Bools]]:
    scores, chosen, purposes = [], [], list(Purpose)
    for batch in batches(terms, 500):
        scores.append(np.array([[t.scores.get(p, 0.0) for t in batch] for p in purposes]).T)
        chosen.append(np.array([[p in t.selected for t in batch] for p in purposes]).T)
        yield
    return np.vstack(scores), np.vstack(chosen)


def _eligible(scores: Numbers, chosen: Bools) -> Bools:
    """A term that was passed over in spite of its score is barred by a word list."""
    by_score = chosen.copy()
    by_score[:, -1] &= ~chosen[:, 0]
    return np.asarray(chosen | (scores <= np.where(by_score, scores, 1).min(0)))


def _cut(scores: Numbers, eligible: Bools, decided: Rows, purpose: Purpose) -> Bools:
    """The cut-off suits the undecided terms, since it has no say on the others."""
    undecided = scores.astype(np.float32)
    undecided[decided] = 0
    least = scores[selected(undecided, eligible, purpose)].min(initial=0.5)
    return np.asarray(eligible & (scores >= least))
