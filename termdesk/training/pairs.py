"""Trains the trees that judge whether two names are for one thing.

They learn from variants planted in the training books, and from pairs that the books had already.
Both lists are model-labelled.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np
from tqdm import tqdm

from termdesk.arrays import Bools, Floats
from termdesk.bundled import TERM_MODELS
from termdesk.domain.analysis import Likeness
from termdesk.domain.term import Method
from termdesk.extract.models import TermModels
from termdesk.extract.pairs import MODEL
from termdesk.extract.pairs.evidence import evidence
from termdesk.extract.pairs.names import Names
from termdesk.extract.pairs.proposals import propose
from termdesk.extract.prose import read_prose
from termdesk.extract.survey import Survey, plausible_candidates
from termdesk.language.english import entries
from termdesk.language.wording import term_key
from termdesk.training import drift
from termdesk.training.corpus import book_folders, read_book
from termdesk.training.examples import excerpts
from termdesk.training.trees import SETTINGS, save_trees

VARIANTS = Path(__file__).with_name("planted-variants.tsv")
JUDGED = Path(__file__).with_name("judged-pairs.tsv")
_EXCERPT_WORDS = (*(80, 200, 500) * 4, 1000, 1000, 1000, 2500, 2500, 6000, 15000)
_ANSWERS = {"same": 0.75, "unsure": 0.1, "different": 0}  # Editors do not all agree.
# Chosen by leaving books out, so that a chance of a half is where a pair is worth showing.
_PLANTED_WEIGHT, _PLANTED_IN_EXCERPT_WEIGHT, _JUDGED_WEIGHT, _UNJUDGED_WEIGHT = 2, 1, 3, 0.6
_RESHAPED, _RESHAPED_WEIGHT = (Likeness.WORD_ORDER, Likeness.DROPPED_WORD), 2.5
_ONE_IN = 5
_SETTINGS = SETTINGS | {
    "num_iterations": 400,
    "learning_rate": 0.04,
    "num_leaves": 24,
    "min_sum_hessian_in_leaf": 2,
    "lambda_l2": 10,
}

KeyPair = frozenset[str]


class Text(NamedTuple):
    book: str
    whole: bool
    names: Names
    planted: set[KeyPair]


def key_pair(one: str, other: str) -> KeyPair:
    return frozenset((term_key(one).lower(), term_key(other).lower()))


def rows_by_book(path: Path) -> dict[str, list[list[str]]]:
    found = defaultdict(list)
    for book, *row in (line.split("\t") for line in entries(path)):
        found[book].append(row)
    return found


def drifted_texts(folder: Path) -> Iterator[Text]:
    """The book and many excerpts of it, as each of two other authors might have rewritten them."""
    book, rng, models = read_book(folder), random.Random(folder.name), TermModels(TERM_MODELS)
    rows = rows_by_book(VARIANTS)[folder.name]
    for author in sorted({row[0] for row in rows}):
        listed = {term.lower(): variant for by, term, variant, _ in rows if by == author}
        parts = (*excerpts(book, _EXCERPT_WORDS, rng), *drift.digests(book, listed, rng))
        for document in (book, *parts):
            variants = drift.typos(document, rng) | listed
            found = plausible_candidates(read_prose([drift.drifted(document, variants, rng)]))
            if len(found):
                survey = Survey.of(found, models.cue_weights)
                names = Names(survey, models.rank(Method.PATTERNS, survey.evidence))
                planted = set(map(key_pair, variants, variants.values()))
                yield Text(folder.name, document is book, names, planted)


class Rows(NamedTuple):
    book: str
    whole: bool
    evidence: Floats
    pairs: list[KeyPair]
    planted: Bools
    reshaped: Bools  # Reordered, or with a word dropped.


def rows_of(text: Text) -> Rows | None:
    proposals = [p for p in propose(text.names) if p.likeness is not Likeness.DIALECT]
    if not proposals:
        return None
    key = text.names.found.key
    pairs = [frozenset((key(p.usual).lower(), key(p.other).lower())) for p in proposals]
    planted = np.array([pair in text.planted for pair in pairs])
    reshaped = np.array([p.likeness in _RESHAPED for p in proposals])
    return Rows(text.book, text.whole, evidence(text.names, proposals), pairs, planted, reshaped)


def build_pair_model(corpus: Path) -> None:
    texts = (
        text
        for folder in tqdm(book_folders(corpus), disable=None)
        for text in drifted_texts(folder)
    )
    save_trees(fit_pair_trees([rows for text in texts if (rows := rows_of(text))]), MODEL)


def fit_pair_trees(rows: Sequence[Rows]) -> lightgbm.Booster:
    judged = {
        (book, key_pair(one, other)): _ANSWERS[answer]
        for book, lines in rows_by_book(JUDGED).items()
        for one, other, answer in lines
    }
    evidence, answers, weights = map(
        np.concatenate, zip(*(_sample(r, judged) for r in rows), strict=True)
    )
    # A pair that is partly the same is one row of each sort, since the trees' labels are 0 or 1.
    weights = np.concatenate([weights * answers, weights * (1 - answers)])
    used = np.flatnonzero(weights)
    data = lightgbm.Dataset(
        evidence[used % len(answers)], used < len(answers), weight=weights[used]
    )
    return lightgbm.train(_SETTINGS, data)


def _sample(rows: Rows, judged: Mapping[tuple[str, KeyPair], float]) -> tuple[np.ndarray, ...]:
    """Pairs that nobody judged are nearly all different things, and a few stand for them."""
    answers = np.array([judged.get((rows.book, pair), np.nan) for pair in rows.pairs])
    unknown = np.isnan(answers) & ~rows.planted
    planted = _PLANTED_WEIGHT if rows.whole else _PLANTED_IN_EXCERPT_WEIGHT
    weights = np.select(
        [rows.planted, unknown], [planted, _UNJUDGED_WEIGHT * _ONE_IN], _JUDGED_WEIGHT
    )
    weights[rows.planted & rows.reshaped] *= _RESHAPED_WEIGHT
    kept = ~unknown | (np.arange(len(answers)) % _ONE_IN == 0)
    return (
        rows.evidence[kept],
        np.where(rows.planted, 1, np.nan_to_num(answers))[kept],
        weights[kept],
    )
