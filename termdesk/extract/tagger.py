"""Runs the shipped spaCy pipeline, keeping its results as arrays."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from termdesk.bundled import MODELS
from termdesk.extract.arrays import Hashes, Ints

COMPOUND = "COMPOUND"
_BATCH_TOKENS = 4000  # Larger batches fall out of the processor's cache.
# The treebank has almost no accents, so the tagger would take "Ångström" for a symbol.
_UNACCENTED = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x180)}


class Tokens(NamedTuple):
    text: Ints  # Which of the texts each is in.
    start: Ints
    length: Ints
    spelling: Hashes
    tag: Ints


@cache
def _pipeline() -> Language:
    return spacy.load(MODELS / "tagger")


@cache
def tag_names() -> tuple[str, ...]:
    return (*_pipeline().pipe_labels["tagger"], COMPOUND)


def tag(texts: Iterable[str]) -> Iterator[Tokens]:
    """The tokens of non-empty texts, a batch at a time."""
    batch: list[Doc] = []
    size = done = 0
    for text in texts:
        batch.append(_pipeline().tokenizer(text if text.isascii() else text.translate(_UNACCENTED)))
        size += len(batch[-1])
        if size >= _BATCH_TOKENS:
            yield _tagged(batch, done)
            batch, size, done = [], 0, done + len(batch)
    if batch:
        yield _tagged(batch, done)


def _tagged(docs: list[Doc], first: int) -> Tokens:
    tagger: Any = _pipeline().get_pipe("tagger")
    tags = np.concatenate(tagger.model.predict(docs)).argmax(1)
    start, length, spelling = np.concatenate(
        [d.to_array(["IDX", "LENGTH", "ORTH"]) for d in docs]
    ).T
    text = np.repeat(np.arange(first, first + len(docs)), [len(doc) for doc in docs])
    return Tokens(text, start.astype(np.int64), length.astype(np.int64), spelling, tags)


def lemmas(words: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Lemmas depend on word and tag alone, so callers pass each distinct pair once."""
    doc = Doc(_pipeline().vocab, list(words), tags=["X" if t == COMPOUND else t for t in tags])
    for name in ("attribute_ruler", "lemmatizer"):
        doc = _pipeline().get_pipe(name)(doc)
    return [token.lemma_.lower() for token in doc]
