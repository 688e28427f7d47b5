"""Measures how far the training books' authors differ from the term model, feature by feature."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from termdesk.app.evaluation import read_reference
from termdesk.app.learning.features import describe
from termdesk.app.learning.odds import fit, log_odds
from termdesk.app.learning.taste import SPREADS, Leanings
from termdesk.app.steps import finish
from termdesk.domain.document import Document
from termdesk.domain.term import Purpose, Term

_LOOSE_SPREAD = 0.5  # A whole book's list outweighs it.
_LEAST_SCORE = 0.01
_OTHER_LISTS = 0.3  # The worth of a book that has another kind of list.
_LEAST_VARIANCE = 0.02
_UNSEEN_SPREAD = 0.4  # For a feature that no training book has, such as table cells.


class Author(NamedTuple):
    purpose: Purpose
    leanings: dict[str, float]  # Not a number, for a feature that never varies in the book.


def own_list(folder: Path) -> tuple[Purpose, dict[str, str]]:
    """A manual is known by its index, and a textbook by its glossary."""
    purpose = Purpose.INDEX if (folder / "index.tsv").exists() else Purpose.GLOSSARY
    return purpose, read_reference(folder / f"{purpose}.tsv")


def author_of(folder: Path, terms: Sequence[Term], documents: Sequence[Document]) -> Author:
    purpose, reference = own_list(folder)
    terms = [term for term in terms if term.count and term.scores]
    features = finish(describe(terms, documents))[purpose]
    likely = features.odds >= log_odds(np.array(_LEAST_SCORE))
    labels = np.array([terms[n].key.lower() in reference for n in features.terms[likely]], float)
    table, spread = (
        features.table[likely].astype(float),
        np.full(len(features.names), _LOOSE_SPREAD),
    )
    weights = finish(fit(table, features.odds[likely], labels, spread))
    varies = np.append(np.ptp(table[:, :-1], axis=0) > 0, True)
    found = np.where(varies, weights, np.nan).tolist()
    return Author(purpose, dict(zip(features.names, found, strict=True)))


def spreads_among(authors: Sequence[Author]) -> Leanings:
    names = sorted({name for author in authors for name in author.leanings})
    squares = np.array([[a.leanings.get(name, np.nan) for name in names] for a in authors]) ** 2
    found = {}
    for purpose in Purpose:
        worth = np.array([1 if a.purpose is purpose else _OTHER_LISTS for a in authors])
        seen = worth @ ~np.isnan(squares)
        variance = worth @ np.nan_to_num(squares) / seen.clip(1e-9) + _LEAST_VARIANCE
        spreads = np.where(seen > 0, np.sqrt(variance), _UNSEEN_SPREAD).round(2)
        found[purpose] = dict(zip(names, spreads.tolist(), strict=True))
    return found


def build_spreads(books: Iterable[tuple[Path, Sequence[Term], Sequence[Document]]]) -> None:
    spreads = spreads_among([author_of(*book) for book in books])
    SPREADS.parent.mkdir(exist_ok=True)
    SPREADS.write_bytes(msgspec.json.format(msgspec.json.encode(spreads)) + b"\n")
