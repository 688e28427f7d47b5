"""What the writer is told of learning, and which terms they are asked about first."""

from collections.abc import Sequence

import numpy as np

from termdesk.app import review
from termdesk.app.learning.odds import Numbers, Rows
from termdesk.app.learning.options import Learner, Learning
from termdesk.app.learning.reranking import FEWEST_DECISIONS, Lesson
from termdesk.domain.term import ListedTerm, Purpose, Term

_MOST_TELLING = 0.4  # The score at which a verdict teaches most, on the training books.


def most_telling(scores: Numbers, undecided: Rows, count: int) -> Rows:
    """Those whose verdicts would teach most, first."""
    distance = np.abs(scores[undecided] - _MOST_TELLING)
    return undecided[np.lexsort((undecided, distance))[:count]]


def offered(
    terms: Sequence[Term], purpose: Purpose, decisions: review.Decisions, count: int
) -> list[ListedTerm]:
    settled = review.settled(decisions, purpose)
    terms = [t for t in terms if t.count and purpose in t.scores and t.key not in settled]
    scores = np.array([term.scores[purpose] for term in terms])
    first = (terms[n] for n in most_telling(scores, np.arange(len(terms)), count))
    return [ListedTerm(term, term.scores[purpose], purpose in term.selected) for term in first]


def summary(lesson: Lesson, learning: Learning) -> str:
    if learning.learner is Learner.OFF:
        return "Learning is off."
    sources = [f"{len(lesson.verdicts):,} decisions"] * bool(lesson.verdicts)
    sources += ["another book"] * bool(lesson.carried)
    if sources:
        return f"Learnt from {' and '.join(sources)}."
    return f"Learning starts after {FEWEST_DECISIONS} decisions."
