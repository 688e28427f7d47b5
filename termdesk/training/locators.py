"""Learns where authors point their index entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
import lightgbm
import numpy as np
from numpy.typing import NDArray

from termdesk.app.analysis import analyse
from termdesk.app.reading import DocumentSet
from termdesk.books.index.book import Book
from termdesk.books.index.evidence import Evidence, Openings
from termdesk.books.index.passages import RANKER, Passages
from termdesk.books.index.topic import Topic
from termdesk.books.index.topics import Topics
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.errors import UserError
from termdesk.language.wording import entry_keys
from termdesk.readers.term_table import read_rows
from termdesk.training.corpus import book_folders, read_book
from termdesk.training.trees import save_trees

_NEAR_LINES = 6  # Three paragraphs: a locator this near an author's anchor is right.
_TERMS_A_BOOK = 5000
_SETTINGS = {
    "objective": "binary",
    "num_iterations": 150,
    "learning_rate": 0.07,
    "num_leaves": 6,
    "min_data_in_leaf": 40,
    "lambda_l2": 10,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


class Manual(NamedTuple):
    name: str
    book: Book
    topics: list[Topic]  # Those that its authors indexed.
    anchors: list[set[int]]  # For each topic, the lines that they marked.
    openings: Openings
    labels: NDArray[np.bool_]


def manual(folder: Path, document: Document, analysis: Analysis) -> Manual:
    marked: dict[str, set[int]] = defaultdict(set)
    for row in read_rows(folder / "index.tsv", "term", "lines"):
        for key in {*entry_keys(row["term"]), *entry_keys(row.get("entry", ""))}:
            marked[key] |= {int(line) for line in row["lines"].split(",") if line.isdecimal()}
    book = Book([document])
    topics, anchors = [], []
    for topic in Topics(analysis, book).gathered(_TERMS_A_BOOK):
        lines = next((marked[key] for key in entry_keys(topic.heading) if marked[key]), None)
        if lines and len(topic.mentions):
            topics.append(topic)
            anchors.append(lines)
    openings = Evidence(book).openings(topics)
    labels = [
        any(abs(_line(book, start) - anchor) <= _NEAR_LINES for anchor in anchors[number])
        for number, start in zip(openings.topic.tolist(), openings.start.tolist(), strict=True)
    ]
    return Manual(folder.name, book, topics, anchors, openings, np.array(labels))


def fit(manuals: Sequence[Manual]) -> lightgbm.Booster:
    """Authors who give an entry many locators would otherwise outweigh those who give it one."""
    evidence = np.concatenate([found.openings.evidence for found in manuals])
    labels = np.concatenate([found.labels for found in manuals])
    weights = [1 / np.sqrt([len(a) for a in m.anchors])[m.openings.topic] for m in manuals]
    data = lightgbm.Dataset(evidence, labels, weight=np.concatenate(weights))
    return lightgbm.train(_SETTINGS, data)


def held_out(manuals: Sequence[Manual]) -> Iterator[tuple[Manual, NDArray[np.float32]]]:
    """Each manual with the chances given by trees that have not seen it."""
    for left in manuals:
        trees = fit([found for found in manuals if found is not left])
        yield left, np.asarray(trees.predict(left.openings.evidence), np.float32)


def f1(found: Manual, chances: NDArray[np.float32]) -> float:
    chosen = Passages(found.book).chosen(found.topics, found.openings, chances)
    hits = 0
    for topic, anchors in zip(found.topics, found.anchors, strict=True):
        unclaimed = sorted(anchors)
        for line in sorted(
            _line(found.book, passage.start(found.book)) for passage in chosen[topic]
        ):
            if near := [anchor for anchor in unclaimed if abs(anchor - line) <= _NEAR_LINES]:
                unclaimed.remove(near[0])
                hits += 1
    return 2 * hits / (sum(map(len, chosen.values())) + sum(map(len, found.anchors)))


def _line(book: Book, offset: int) -> int:
    return book.place(offset).line or 0


@click.command("locators")
@click.argument("books", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--held-out", "only_score", is_flag=True, help="Score each manual, left out in turn.")
def main(books: Path, only_score: bool) -> None:
    """Train models/index/locators.onnx on the BOOKS that have an index.tsv with lines."""
    manuals = []
    try:
        for folder in book_folders(books):
            if (folder / "index.tsv").exists():
                document = read_book(folder)
                manuals.append(manual(folder, document, analyse(DocumentSet([document]))))
    except UserError as error:
        raise click.ClickException(str(error)) from None
    if len(manuals) <= only_score:
        raise click.ClickException(f"{books} holds too few books with an index.tsv.")
    if only_score:
        scores = {found.name: f1(found, chances) for found, chances in held_out(manuals)}
        for name, score in (scores | {"mean": mean(scores.values())}).items():
            click.echo(f"{name:20}{score:.3f}")
    else:
        save_trees(fit(manuals), RANKER)
