"""How well a term list agrees with one that people made."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reviewed:
    """The method's own list, once the false positives that the user accepts count as right."""

    accepted: list[str]
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    precision: float
    recall: float
    f1: float
    average_precision: float
    precision_at_100: float
    candidate_recall: float  # Counts the unselected terms too.
    missed: list[str]
    wrong: list[str]  # Best scored first.
    reviewed: Reviewed | None = None
    points: dict[str, int] | None = None  # From a blind ranking, highest first.
