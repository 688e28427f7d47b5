"""What a project keeps about learning. The rest follows from its decisions each time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from termdesk.app.review import Decisions
from termdesk.domain.decision import Verdict
from termdesk.domain.term import Purpose

_CARRIED_SHARE = 0.5  # The rest of what is learnt is about the book, and not about its writer.


class Learner(StrEnum):
    BAYESIAN = "bayesian"
    CO_TRAINING = "co-training"
    OFF = "off"


@dataclass(frozen=True)
class Learning:
    learner: Learner = Learner.BAYESIAN
    carried: Mapping[Purpose, Mapping[str, float]] = field(default_factory=dict)
    forgotten: Mapping[str, Verdict] = field(default_factory=dict)  # As at the last reset.

    def after_reset(self, decisions: Decisions) -> "Learning":
        """The decisions stand, but teach nothing unless they change."""
        return replace(self, carried={}, forgotten=Learning().verdicts(decisions))

    def carrying(self, leanings: Mapping[Purpose, Mapping[str, float]]) -> "Learning":
        """They take the place of any that were carried before, and turn learning on."""
        carried = {
            purpose: {name: _CARRIED_SHARE * weight for name, weight in own.items()}
            for purpose, own in leanings.items()
        }
        learner = Learner.BAYESIAN if self.learner is Learner.OFF else self.learner
        return replace(self, learner=learner, carried=carried)

    def verdicts(self, decisions: Decisions) -> dict[str, Verdict]:
        """Those to learn from. Work on an index or a glossary entry must not reshape the book."""
        return {
            key: decision.verdict
            for key, decision in decisions.items()
            if decision.verdict and decision.verdict != self.forgotten.get(key)
        }
