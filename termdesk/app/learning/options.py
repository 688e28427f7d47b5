"""What a project keeps about learning. The rest follows from its decisions each time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from termdesk.app import review
from termdesk.domain.term import Purpose

Rulings = dict[Purpose, dict[str, bool]]  # Whether each list takes a term, by its key.
_CARRIED_SHARE = 0.5  # The rest of what is learnt is about the book, and not about its writer.


class Learner(StrEnum):
    BAYESIAN = "bayesian"
    CO_TRAINING = "co-training"
    OFF = "off"


@dataclass(frozen=True)
class Learning:
    learner: Learner = Learner.BAYESIAN
    carried: Mapping[Purpose, Mapping[str, float]] = field(default_factory=dict)
    forgotten: Rulings = field(default_factory=dict)  # As they stood at the last reset.

    def after_reset(self, decisions: review.Decisions) -> "Learning":
        """The decisions stand, but teach nothing unless they change."""
        return replace(self, carried={}, forgotten=Learning().rulings(decisions))

    def carrying(self, leanings: Mapping[Purpose, Mapping[str, float]]) -> "Learning":
        """They take the place of any that were carried before."""
        carried = {
            purpose: {name: _CARRIED_SHARE * weight for name, weight in own.items()}
            for purpose, own in leanings.items()
        }
        return replace(self, carried=carried)

    def rulings(self, decisions: review.Decisions) -> Rulings:
        """Those to learn from."""
        found: Rulings = {}
        for purpose in Purpose:
            forgotten = self.forgotten.get(purpose, {})
            found[purpose] = {
                key: ruled
                for key, decision in decisions.items()
                if (ruled := review.ruling(decision, purpose)) is not None
                and ruled != forgotten.get(key)
            }
        return found
