"""Learns how a writer's taste in one list differs from the term model's."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from termdesk.app.learning.features import Features
from termdesk.app.learning.odds import Numbers, Rows, chances, fit, shift_to
from termdesk.app.steps import Steps, finish
from termdesk.arrays import Bools, Floats, Ints
from termdesk.bundled import MODELS
from termdesk.domain.term import Purpose
from termdesk.extract.cotraining import Schedule, co_train

Leanings = Mapping[Purpose, Mapping[str, float]]  # A number for each feature, by its name.
SPREADS = MODELS / "learning" / "spreads.json"
_MOST_VERDICTS = 1500  # More would cost time and teach nothing new.
_MOST_WORDS = 40
_WORD_SPREAD = 0.5
# Verdicts bunch at middling scores, yet the score's weight moves the many hopeless terms furthest.
_TIGHTER = {"score": 0.5}
# Where trust starts to fall, and where it ends.
_READINESS = (1.75, 2.5)  # In log odds. The training books' authors lie within 1.2.
_UNSHOWN = (0.25, 0.5)
_NEVER_SHOWN = -4  # Log odds.
_FEWEST_OF_EACH = 10
_PEERS = np.array([-2, -1, 0, 1])
_CO_TRAINING = Schedule(rounds=10)
_MOST_CO_TRAINED = 300


class Taste(NamedTuple):
    odds: Numbers  # For every row.
    leanings: dict[str, float]  # What holds for any book. It owes nothing to particular words.


@cache
def spreads() -> Leanings:
    """How far authors differ on each feature."""
    return msgspec.json.decode(SPREADS.read_bytes(), type=dict[Purpose, dict[str, float]])


def learn_taste(
    features: Features,
    verdicts: Mapping[int, bool],
    spread: Mapping[str, float],
    carried: Mapping[str, float],
    co_training: bool = False,
) -> Steps[Taste]:
    """`verdicts` are by row. Learning starts from the `carried` leanings of another book."""
    before = np.array([carried.get(name, 0.0) for name in features.names])
    odds = features.odds + features.table @ before.astype(np.float32)
    if not verdicts:
        return Taste(odds, dict(carried))
    verdicts = _at_most(verdicts, _MOST_VERDICTS)
    rows, labels = _arrays(verdicts)
    model = _Correction(features, odds, spread, rows)
    trust, weights = _fairness(odds[rows], labels), np.zeros(len(model.spreads))
    yield
    if trust > 0:
        guesses = model.co_trained(verdicts) if co_training else {}
        yield
        weights += trust * (yield from model.fit(*_arrays({**guesses, **verdicts})))
    if trust < 1:
        weights += (1 - trust) * (yield from model.fit_kinds(rows, labels))
    leanings = (before + weights[: len(before)]).round(3).tolist()
    return Taste(model.corrected(weights), dict(zip(features.names, leanings, strict=True)))


def _fairness(odds: Numbers, labels: Numbers) -> float:
    """How far verdicts show the number of terms wanted, besides the kinds, from 0 to 1.

    They do not if they are nearly all one way, as when a writer only rejects. Nor do they if many
    are on terms that no list would have shown, as when they come from elsewhere.
    """
    readiness, unshown = abs(shift_to(odds, labels.sum())), np.mean(odds < _NEVER_SHOWN)
    return float(np.interp(readiness, _READINESS, (1, 0)) * np.interp(unshown, _UNSHOWN, (1, 0)))


class _Correction:
    """Has a weight for each feature, and then for each last word that the verdicts repeat."""

    def __init__(
        self, features: Features, odds: Numbers, spread: Mapping[str, float], decided: Rows
    ) -> None:
        self.features, self.odds = features, odds
        words, counts = np.unique(features.last_words[decided], return_counts=True)
        self._words = words[np.argsort(-counts, kind="stable")[: min(sum(counts > 1), _MOST_WORDS)]]
        named = [spread[name] * _TIGHTER.get(name, 1) for name in features.names]
        self.spreads = np.append(named, np.full(len(self._words), _WORD_SPREAD))

    def table(self, rows: Rows) -> Numbers:
        ends = self.features.last_words[rows, None] == self._words
        return np.hstack([self.features.table[rows], ends], dtype=np.float64)

    def corrected(self, weights: Numbers) -> Numbers:
        table, last_words = self.features.table, self.features.last_words
        by_word = np.zeros(last_words.max() + 1)
        by_word[self._words] = weights[table.shape[1] :]
        named = table @ weights[: table.shape[1]].astype(np.float32)
        return np.asarray(self.odds + named + by_word[last_words])

    def fit(self, rows: Rows, labels: Numbers) -> Steps[Numbers]:
        return fit(self.table(rows), self.odds[rows], labels, self.spreads)

    def fit_kinds(self, rows: Rows, labels: Numbers) -> Steps[Numbers]:
        """Learns which terms are wanted, and expects as many of them as before."""
        if _FEWEST_OF_EACH <= labels.sum() <= len(labels) - _FEWEST_OF_EACH:
            odds = self.odds[rows] + shift_to(self.odds[rows], labels.sum())
            weights = yield from fit(self.table(rows), odds, labels, self.spreads)
        else:
            weights = yield from self._fit_against_peers(rows, labels)
        readiness = len(self.features.names) - 1
        weights[readiness] += shift_to(self.corrected(weights), chances(self.odds).sum())
        return weights

    def _fit_against_peers(self, rows: Rows, labels: Numbers) -> Steps[Numbers]:
        """Undecided terms of the same score stand in for the missing verdicts."""
        others = np.delete(np.arange(len(self.odds)), rows)
        if not len(others):
            return np.zeros(len(self.spreads))
        others = others[np.argsort(self.odds[others], kind="stable")]
        places = np.searchsorted(self.odds[others], self.odds[rows])[:, None] + _PEERS
        peers = others[places.clip(0, len(others) - 1).ravel()]
        yield
        table = self.table(np.append(rows, peers))
        answers = np.append(labels, np.repeat(1 - labels, len(_PEERS)))
        worth = np.append(np.ones(len(rows)), np.full(len(peers), 1 / len(_PEERS)))
        return (yield from fit(table, np.zeros(len(table)), answers, self.spreads, worth))

    def co_trained(self, verdicts: Mapping[int, bool]) -> dict[int, bool]:
        """The labels that two learners give each other, each seeing half of the features."""
        views = [_View(self, slice(half, None, 2)) for half in (0, 1)]
        known = _at_most(verdicts, _MOST_CO_TRAINED)
        return co_train(views, known, np.arange(len(self.odds)), _CO_TRAINING)


class _View:
    def __init__(self, model: _Correction, columns: slice) -> None:
        self._table, self._odds = model.features.table[:, columns], model.odds
        self._spreads = model.spreads[: len(model.features.names)][columns]
        self._weights = np.zeros(len(self._spreads))

    def fit(self, rows: Ints, labels: Bools) -> None:
        table = self._table[rows].astype(float)
        self._weights = finish(fit(table, self._odds[rows], labels.astype(float), self._spreads))

    def predict(self, rows: Ints) -> Floats:
        return chances(self._odds[rows] + self._table[rows] @ self._weights).astype(np.float32)


def _at_most(verdicts: Mapping[int, bool], most: int) -> dict[int, bool]:
    return {row: verdicts[row] for row in sorted(verdicts)[:: -(-len(verdicts) // most)]}


def _arrays(verdicts: Mapping[int, bool]) -> tuple[Rows, Numbers]:
    return np.array(list(verdicts), np.intp), np.array(list(verdicts.values()), float)
