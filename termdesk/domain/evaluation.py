"""How well a term list agrees with one that people made."""

from dataclasses import dataclass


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
