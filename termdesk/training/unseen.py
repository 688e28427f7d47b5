"""Each training book's terms, as scored by models that never saw it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import lightgbm
import numpy as np

from termdesk.arrays import Bools
from termdesk.domain.document import Document
from termdesk.domain.term import Method, Purpose, Term
from termdesk.extract.models import TermModels
from termdesk.extract.survey import Survey
from termdesk.extract.terms import assemble, choose
from termdesk.training.corpus import read_book
from termdesk.training.examples import labelled_examples
from termdesk.training.rankers import Rows, fit_trees
from termdesk.training.terms import Stages

_FOLDS = 3


def unseen_books(corpus: Path, halves: Path) -> Iterator[tuple[Path, list[Term], list[Document]]]:
    """The early stages come from the other half of the books, and the last trees from folds."""
    stages = Stages([example for example in labelled_examples(corpus) if example.whole], halves)
    stages.choose_passages(surveys := stages.surveys())
    rows = stages.combined_rows()
    trees = fold_trees(rows)
    for survey, short, own in zip(surveys, stages.shortlists, rows, strict=True):
        models = TermModels(stages.unseen_by[own.book])
        terms = scored_terms(survey, short.kept, own, models, trees[own.book])
        yield corpus / own.book, terms, [read_book(corpus / own.book)]


def fold_trees(rows: Sequence[Rows]) -> dict[str, list[lightgbm.Booster]]:
    """For each book, a ranker for each purpose."""
    trees: dict[str, list[lightgbm.Booster]] = {}
    for fold in range(_FOLDS):
        others = [part for n, part in enumerate(rows) if n % _FOLDS != fold]
        fitted = [fit_trees(Method.COMBINED, others, column) for column in range(len(Purpose))]
        trees |= {part.book: fitted for part in rows[fold::_FOLDS]}
    return trees


def scored_terms(
    survey: Survey, kept: Bools, rows: Rows, models: TermModels, trees: Sequence[lightgbm.Booster]
) -> list[Term]:
    scores, none = models.rank(Method.PATTERNS, survey.evidence), np.zeros_like(kept)
    scores[kept] = np.column_stack([np.asarray(ranker.predict(rows.evidence)) for ranker in trees])
    chosen = choose(survey.candidates, scores, ~none)
    return assemble(survey.candidates, scores, chosen, chosen, survey.cues, none, none)
