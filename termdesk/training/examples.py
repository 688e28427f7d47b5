"""Labelled candidates, from whole books and from excerpts of them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from termdesk.domain.document import Document
from termdesk.extract import english
from termdesk.extract.arrays import Floats
from termdesk.extract.candidates import Candidates
from termdesk.extract.prose import read_prose
from termdesk.extract.survey import plausible_candidates
from termdesk.training.corpus import Answers, book_folders, read_answers, read_book

# Most documents are far shorter than a textbook, and their counts mean something else.
EXCERPT_WORDS = (60, 150, 400, 400, 1000, 1000, 2500, 2500, 6000, 15000)
UNKNOWN = np.nan
_EVERYDAY_ZIPF = 4.2


@dataclass(frozen=True)
class Example:
    book: str
    whole: bool
    candidates: Candidates
    labels: Floats  # A row a candidate, a column a purpose.
    introductions: Floats  # 1 for a mention that the authors marked as a key term.


def labelled_examples(corpus: Path) -> list[Example]:
    answers = {folder: read_answers(folder) for folder in book_folders(corpus)}
    # No book lists all of its terminology, so any book's glossary vouches for a term, unless it
    # is an everyday word that may mean something else here.
    terminology = {
        key
        for found in answers.values()
        for key, name in found.glossary.items()
        if " " in name or english.zipf(key) < _EVERYDAY_ZIPF
    }
    examples = []
    for folder, found in tqdm(answers.items(), "Reading books"):
        book = read_book(folder)
        for document in (book, *_excerpts(book, random.Random(folder.name))):
            candidates = plausible_candidates(read_prose([document]))
            labels = _labels(document, candidates, found, terminology)
            examples.append(Example(folder.name, document is book, candidates, *labels))
    return examples


def _excerpts(book: Document, rng: random.Random) -> Iterator[Document]:
    ends = np.cumsum([block.text.count(" ") + 1 for block in book.blocks])
    paragraphs = [n for n, block in enumerate(book.blocks) if block.kind == "paragraph"]
    for words in EXCERPT_WORDS:
        first = rng.choice([n for n in paragraphs if ends[n] + words < ends[-1]] or paragraphs)
        last = int(np.searchsorted(ends, ends[first] + words))
        yield replace(book, blocks=book.blocks[first : last + 1])


def _labels(
    document: Document, candidates: Candidates, answers: Answers, terminology: set[str]
) -> tuple[Floats, Floats]:
    keys = [candidates.key(number).lower() for number in range(len(candidates))]
    labels = np.array(
        [
            (
                key in answers.glossary if answers.glossary else UNKNOWN,
                key in answers.index,
                key in terminology or key in answers.glossary or key in answers.index,
            )
            for key in keys
        ],
        np.float32,
    ).reshape(-1, 3)
    marked = np.full(len(candidates.start), 0 if answers.introductions else UNKNOWN, np.float32)
    wanted = np.array([key in answers.introductions for key in keys], dtype=bool)
    prose = candidates.prose
    for mention in np.flatnonzero(wanted[candidates.candidate]):
        word = candidates.start[mention]
        _, block, offset = prose.block_places[prose.block[word]]
        place = document.place(block, prose.start[word] - offset)
        places = answers.introductions[keys[candidates.candidate[mention]]]
        marked[mention] = (place.line, place.column) in places
    return labels, marked
