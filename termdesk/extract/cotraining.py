"""Learning from a few labels: learners label what they are surest of, for each other or alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from termdesk.arrays import Bools, Floats, Ints


class Learner(Protocol):
    """Holds its own view of every candidate, and is told of them by their row numbers."""

    def fit(self, rows: Ints, labels: Bools) -> None:
        """Called each round with all its labels so far. It may go on from its last fit."""

    def predict(self, rows: Ints) -> Floats:
        """The chance that each is a term."""


@dataclass(frozen=True)
class Schedule:
    """`judged` and `handed` are those of Khosla, Jones and Bowman."""

    rounds: int
    judged: int = 500
    handed: int = 5
    seed: int = 0


def co_train(
    learners: Sequence[Learner], known: Mapping[int, bool], unlabelled: Ints, schedule: Schedule
) -> dict[int, bool]:
    """Fits the learners, and returns the labels that they gave. A known label never changes.

    Each has a labelled set of its own, which starts as `known`. In a round, each judges a fresh
    sample of the unlabelled rows and adds its surest verdicts to the next learner's set.
    """
    random = np.random.default_rng(schedule.seed)
    labelled = [dict(known) for _ in learners]
    left = np.setdiff1d(unlabelled, list(known))
    given: dict[int, bool] = {}

    def fit_all() -> None:
        for learner, own in zip(learners, labelled, strict=True):
            learner.fit(np.array(list(own), np.int64), np.array(list(own.values()), bool))

    fit_all()
    for _ in range(schedule.rounds):
        if not len(left):
            break
        for turn, learner in enumerate(learners):
            if not len(left):
                break
            sample = random.choice(len(left), min(schedule.judged, len(left)), replace=False)
            chances = learner.predict(left[sample])
            surest = np.argsort(-np.abs(chances - 0.5), kind="stable")[: schedule.handed]
            verdicts = {int(left[sample[at]]): bool(chances[at] > 0.5) for at in surest}
            labelled[(turn + 1) % len(learners)].update(verdicts)
            given.update(verdicts)
            left = np.delete(left, sample[surest])
        fit_all()
    return given
