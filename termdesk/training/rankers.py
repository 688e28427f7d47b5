"""Fits the cue weights and the gradient-boosted trees."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import lightgbm
import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from termdesk.arrays import Floats
from termdesk.bundled import TERM_MODELS
from termdesk.domain.term import Method, Purpose
from termdesk.extract.context import Surroundings
from termdesk.extract.cues import SLOTS, cue_slots
from termdesk.extract.model_folder import CUES, ranker_name
from termdesk.training.examples import TERMINOLOGY, Example
from termdesk.training.trees import SETTINGS, save_trees

_UNMARKED_SHARE = 0.1
_FEWEST_MARKS = 1000
_PLAINLY_NOT = -4.5  # Log odds.
_ONE_IN = 12
_SHIFTS = np.linspace(-6, 6, 61)
_TREES = {
    Method.PATTERNS: {"num_iterations": 160, "learning_rate": 0.08, "num_leaves": 40},
    Method.COMBINED: {"num_iterations": 300, "learning_rate": 0.04, "num_leaves": 24},
}


class Rows(NamedTuple):
    book: str
    whole: bool
    evidence: Floats
    labels: Floats
    guesses: Floats  # An earlier stage's log odds for each label.


def fit_cues(examples: Sequence[Example], folder: Path) -> None:
    rng = np.random.default_rng(0)
    slots, marks = [], []
    for example in examples:
        marked = example.introductions
        if example.whole and marked.any() and not np.isnan(marked).any():
            used = (marked == 1) | (rng.random(len(marked)) < _UNMARKED_SHARE)
            cues = cue_slots(example.candidates, Surroundings(example.candidates))
            slots.append(np.column_stack([column[used] for column in cues]))
            marks.append(marked[used])
    if sum(marked.sum() for marked in marks) < _FEWEST_MARKS:
        shutil.copyfile(TERM_MODELS / CUES, folder / CUES)  # How terms are introduced is general.
        return
    table = np.concatenate(slots)
    kinds = table.shape[1]
    rows = csr_matrix(
        (np.ones(table.size, np.float32), table.ravel(), np.arange(0, table.size + 1, kinds)),
        (len(table), SLOTS),
    )
    model = LogisticRegression(C=0.07, max_iter=300).fit(rows, np.concatenate(marks))
    bias = model.intercept_[0] + np.log(_UNMARKED_SHARE)
    np.save(folder / CUES, (model.coef_[0] + bias / kinds).astype(np.float16))


def fit_trees(method: Method, rows: Sequence[Rows], column: int) -> lightgbm.Booster:
    leanings = _leanings(rows, column) if column != TERMINOLOGY else {}
    parts = [_sample(part, column, leanings.get(part.book, 0)) for part in rows]
    evidence, labels, weights, leaning = map(np.concatenate, zip(*parts, strict=True))
    prior = float(logit(np.average(labels, weights=weights).clip(0.001, 0.999)))
    data = lightgbm.Dataset(evidence, labels, weight=weights, init_score=prior + leaning)
    trees = lightgbm.train(SETTINGS | _TREES[method], data)
    for leaf in range(trees.dump_model(1)["tree_info"][0]["num_leaves"]):
        trees.set_leaf_output(0, leaf, trees.get_leaf_output(0, leaf) + prior)
    return trees


def _sample(part: Rows, column: int, leaning: float) -> tuple[np.ndarray, ...]:
    """The labelled rows. Most are plainly not terms, and a weighted few stand for those."""
    labels = part.labels[:, column]
    easy = (labels == 0) & (part.guesses[:, column] < _PLAINLY_NOT) & (column != TERMINOLOGY)
    kept = ~np.isnan(labels) & (~easy | (np.arange(len(labels)) % _ONE_IN == 0))
    weights = np.where(easy[kept], _ONE_IN, 1)
    return part.evidence[kept], labels[kept], weights, np.full(len(weights), leaning)


def _leanings(rows: Sequence[Rows], column: int) -> dict[str, float]:
    """How much readier than most each book's authors were to list a term, in log odds.

    That is their taste, which no other text shows. Left in, trees would learn to tell the books
    apart.
    """
    found = {}
    for part in rows:
        if part.whole and (listed := np.nansum(part.labels[:, column])):
            expected = expit(part.guesses[:, column, None] + _SHIFTS).sum(0)
            found[part.book] = float(np.interp(listed, expected, _SHIFTS))
    return {book: shift - mean(found.values()) for book, shift in found.items()}


def fit_rankers(method: Method, rows: Sequence[Rows], folder: Path) -> None:
    for column, purpose in enumerate(Purpose):
        save_trees(fit_trees(method, rows, column), folder / ranker_name(method, purpose))
