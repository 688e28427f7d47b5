"""Labelled candidates, from whole books and from excerpts of them."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from termdesk.arrays import Floats
from termdesk.domain.document import Block, BlockKind, Document
from termdesk.domain.term import Purpose
from termdesk.extract.candidates import Candidates
from termdesk.extract.prose import read_prose
from termdesk.extract.survey import plausible_candidates
from termdesk.language import english
from termdesk.training.corpus import Answers, book_folders, read_answers, read_book
from termdesk.training.marked_terminology import marked_keys
from termdesk.training.typesetting import emphasised

# Most documents are far shorter than a textbook, and their counts mean something else.
EXCERPT_WORDS = (60, 150, 400, 400, 1000, 1000, 2500, 2500, 6000, 15000)
EMPHASISED_WORDS = (400, 1000, 2500, 6000, 15000)
UNKNOWN = np.nan
_EVERYDAY_ZIPF = 3.8
GLOSSARY, INDEX, TERMINOLOGY = range(len(Purpose))


@dataclass(frozen=True)
class Example:
    book: str
    whole: bool
    candidates: Candidates
    labels: Floats  # A row a candidate, a column a purpose.
    introductions: Floats  # 1 for a mention that the authors marked as a key term.
    terminology: Floats  # 1 for a mention that is a term where it stands.


def labelled_examples(corpus: Path) -> list[Example]:
    answers = {folder: read_answers(folder) for folder in book_folders(corpus)}
    examples: list[Example] = []
    for folder, found in tqdm(answers.items(), "Reading books", disable=None):
        book = read_book(folder)
        # Every stage needs a book that it has not seen, so a lone one is taken as two.
        for part, volume in enumerate(_halves(book) if len(answers) == 1 else [book]):
            examples += _examples(folder.name + "+" * part, volume, found)
    return _with_every_purpose([example for example in examples if len(example.candidates)])


def _halves(book: Document) -> list[Document]:
    middle = len(book.blocks) // 2
    return [replace(book, blocks=part) for part in (book.blocks[:middle], book.blocks[middle:])]


def _examples(name: str, book: Document, answers: Answers) -> Iterator[Example]:
    rng = random.Random(name)
    documents = [book, *excerpts(book, EXCERPT_WORDS, rng)]
    if answers.introductions:
        documents += [emphasised(x, answers, rng) for x in excerpts(book, EMPHASISED_WORDS, rng)]
    # Alone, the marked paragraphs are a document in which every candidate has a label.
    sample = tuple(block for block in book.blocks if marked_keys(block) is not None)
    samples = [replace(book, blocks=blocks) for blocks in (sample, sample[::4], sample[1::16])]
    votes: dict[str, list[float]] = defaultdict(list)
    for document in (*documents, *samples):
        if not any(map(_is_prose, document.blocks)):
            continue
        found = plausible_candidates(read_prose([document]))
        keys = [found.key(number).lower() for number in range(len(found))]
        introductions = _introductions(document, found, keys, answers)
        terminology = _terminology(found, keys, answers)
        if document is book:
            for mention in np.flatnonzero(~np.isnan(terminology)):
                votes[keys[found.candidate[mention]]].append(terminology[mention])
        labels = np.full((len(keys), len(Purpose)), UNKNOWN, np.float32)
        for column, purpose in enumerate(Purpose):
            if purpose in answers.lists and not any(document is sample for sample in samples):
                labels[:, column] = [key in answers.lists[purpose] for key in keys]
        if Purpose.TERMINOLOGY not in answers.lists:
            known = (votes.get(key) for key in keys)
            labels[:, TERMINOLOGY] = [2 * sum(v) >= len(v) if v else UNKNOWN for v in known]
        if document is not book and answers.introductions:
            # "Product" is in the book's glossary, but an excerpt that only uses it needs no entry.
            everyday = np.array([english.zipf(key) >= _EVERYDAY_ZIPF for key in keys], dtype=bool)
            labels[everyday & (found.total(introductions) == 0), :TERMINOLOGY] *= 0
        labels[found.topic_kind > 0, GLOSSARY::TERMINOLOGY] = UNKNOWN
        yield Example(name, document is book, found, labels, introductions, terminology)


def _is_prose(block: Block) -> bool:
    return block.kind is not BlockKind.CODE


def excerpts(book: Document, sizes: Sequence[int], rng: random.Random) -> Iterator[Document]:
    ends = np.cumsum([block.text.count(" ") + 1 for block in book.blocks], dtype=int)
    for words in sizes:
        starts = [
            n for n, b in enumerate(book.blocks) if ends[n] + words < ends[-1] and _is_prose(b)
        ]
        if starts:
            first = rng.choice(starts)
            last = int(np.searchsorted(ends, ends[first] + words))
            yield replace(book, blocks=book.blocks[first : last + 1])


def _introductions(
    document: Document, found: Candidates, keys: Sequence[str], answers: Answers
) -> Floats:
    marked = np.full(len(found.start), 0 if answers.introductions else UNKNOWN, np.float32)
    wanted = np.array([key in answers.introductions for key in keys], dtype=bool)
    prose = found.prose
    for mention in np.flatnonzero(wanted[found.candidate]):
        word = found.start[mention]
        _, block, offset = prose.block_places[prose.block[word]]
        place = document.place(block, prose.start[word] - offset)
        places = answers.introductions[keys[found.candidate[mention]]]
        marked[mention] = (place.line, place.column) in places
    return marked


def _terminology(found: Candidates, keys: Sequence[str], answers: Answers) -> Floats:
    listed = answers.lists.get(Purpose.TERMINOLOGY)
    by_block = [listed or marked_keys(block) for block in found.prose.blocks]
    mentions = zip(found.candidate.tolist(), found.prose.block[found.start].tolist(), strict=True)
    known = ((keys[candidate], by_block[block]) for candidate, block in mentions)
    return np.array([UNKNOWN if terms is None else key in terms for key, terms in known], "f")


def _with_every_purpose(examples: list[Example]) -> list[Example]:
    """A purpose for which no book has a list learns from the lists that there are."""
    for column in range(len(Purpose)):
        if not any((example.labels[:, column] == 1).any() for example in examples):
            for example in examples:
                example.labels[:, column] = np.fmax.reduce(example.labels, axis=1)
    return examples
