"""Sentences as rows of words, each with one letter for its class, so that grammar is a pattern.

The classes come from a small network that imitates the spaCy tagger. That one takes a second or
two to load, which neither a cached command nor the window can spare.

    N noun      S plural     J adjective   R adverb    U number      T determiner   O pronoun
    V verb      Z verb in -s D past verb   G -ing form P participle  I preposition  v infinitive

The commonest words and the punctuation have letters of their own, in `_CLOSED`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from termdesk.bundled import MODELS
from termdesk.language.masking import MASK

WORD_CLASSES = MODELS / "glossary" / "word-classes.npz"
CLASSES = "NSJRUTOVZDGPI"
SLOTS = 24_001
REACH = 3  # Words on each side that the network sees.

_CLOSED = {
    word: letter
    for letter, words in {
        "a": "a an",
        "e": "the",
        "b": "is are",
        "w": "was were",
        "m": "can could may might must shall should will would cannot",
        "h": "which who whom whose",
        "t": "that",
        "W": "when whenever where whereby wherein if unless because although whether how why what",
        "u": "but whereas while",
        "o": "or",
        "n": "and",
        "f": "of",
        "s": "as",
        "x": "to",
        "Z": "has does",
        ",": ",",
        ";": ";",
        ":": ":",
        "-": "— – -- -",
        "N": "someone something anyone anything",
    }.items()
    for word in words.split()
}
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_TOKEN = re.compile(
    rf"(?<!\S){_BRACKETS}|(?:\w\.){{2,}}|\w+(?:[-‐‑–/'’.]\w+|(?<=\d)[,:]\d+)*"
    r"|--|[,;:—–=]|(?<= )-(?= )"
)
_STOP = re.compile(rf"[.?!][)\]”’\"]* (?=[^a-z])|{MASK}[’”]\. |(?<=[a-z]{{2}})\.(?=The )")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]\.[A-Z]|e\.g|i\.e|vs?|cf|al|Dr|Mrs?|Ms|St|Fig|Eq|No|pp?|approx|ca)"
    r"|(?:^|\b[A-Z][a-z]+ |\. )[A-Z])$"
)
_INFINITIVE = re.compile(r"[xm]R?V(?:,?[no]?R?V)*")
_INITIAL_OF_NO_NAME = re.compile(r" (?:The|This|These|It|In|An?|If|When|For|They)\b")


@dataclass(slots=True)
class Sentence:
    """Quotation marks and anything in brackets are passed over: they lie between the words."""

    text: str  # The whole block's, masked. Offsets count from its start.
    start: int
    end: int
    words: list[str]  # As written.
    starts: list[int]
    classes: str = ""

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Sentence":
        if text[start] == "(" and text.endswith(".)", start, end):
            start, end = start + 1, end - 1
        found = list(_TOKEN.finditer(text, start, end))
        if text.find("(", start, end) >= 0:
            found = [token for token in found if token[0][0] != "("]
        return cls(text, start, end, [token[0] for token in found], [t.start() for t in found])

    def end_of(self, word: int) -> int:
        return self.starts[word] + len(self.words[word])


def sentence_starts(text: str) -> list[int]:
    """Last comes where a further sentence would start."""
    starts, depth, counted = [0], 0, 0
    for stop in _STOP.finditer(text):
        at, following = stop.span()
        depth += text.count("(", counted, following) - text.count(")", counted, following)
        depth, counted = max(depth, 0) * (following - starts[-1] < 600), following
        abbreviated = _ABBREVIATION.search(text, max(at - 20, 0), at)
        if not depth and (not abbreviated or _INITIAL_OF_NO_NAME.match(text, following - 1)):
            starts.append(following)
    return [*starts, len(text) + 1]


@lru_cache(maxsize=100_000)
def _slots(word: str) -> tuple[int, int, int]:
    lower = word.lower()
    shape = f"{word[0].isupper():d}{word[0].isdigit():d}{'-' in word:d} {lower[-2:]}"
    whole, ending, form = (
        crc32(key.encode(errors="replace")) % (SLOTS - 1) + 1
        for key in (lower, f" {lower[-4:]}", shape)
    )
    return whole, ending, form


def windows(sentences: Sequence[Sentence]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The slots of each distinct word, and for each word which of them stand around it."""
    numbers, row = {"": 0}, [0] * REACH
    for sentence in sentences:
        row += [numbers.setdefault(word, len(numbers)) for word in sentence.words] + [0] * REACH
    slots = np.array([_slots(word) if word else (0, 0, 0) for word in numbers], np.int32)
    words = np.array(row)
    return slots, words[np.flatnonzero(words)[:, None] + np.arange(-REACH, REACH + 1)]


@cache
def _network() -> dict[str, NDArray[np.float32]]:
    with np.load(WORD_CLASSES) as weights:
        return {name: weights[name].astype(np.float32) for name in weights}


def classify(sentences: Sequence[Sentence]) -> None:
    """Fills in their `classes`."""
    network, (slots, around) = _network(), windows(sentences)
    vectors = network["vectors"][slots].sum(1)
    inputs = vectors[around].reshape(len(around), len(network["hidden"]))
    hidden = np.maximum(inputs @ network["hidden"] + network["hidden_bias"], 0)
    best = (hidden @ network["output"] + network["output_bias"]).argmax(1)
    guesses = iter(np.frombuffer(CLASSES.encode(), np.uint8)[best].tobytes().decode())
    for sentence in sentences:
        pairs = zip(sentence.words, guesses, strict=False)
        classes = "".join([_closed(word) or guess for word, guess in pairs])
        sentence.classes = _INFINITIVE.sub(lambda verbs: verbs[0].replace("V", "v"), classes)


@lru_cache(maxsize=100_000)
def _closed(word: str) -> str | None:
    return "N" if MASK in word else _CLOSED.get(word.lower())
