"""Sentences as rows of words, each with one letter for its class, so that grammar is a pattern.

    N noun      S plural     J adjective   R adverb    U number      T determiner   O pronoun
    V verb      Z verb in -s D past verb   G -ing form P participle  I preposition  v infinitive

The commonest words and the punctuation have letters of their own, in `_CLOSED`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from termdesk.language.masking import MASK
from termdesk.tagger.rules import tag_names
from termdesk.tagger.words import tagged_words

_CLASS_OF_TAG = {
    tag: letter
    for letter, tags in {
        "N": "NOUN PROPN X INTJ",
        "S": "NOUN_PLURAL PROPN_PLURAL",
        "J": "ADJ ADJ_COMPARED COMPOUND PART_POSSESSIVE",
        "R": "ADV PART",
        "U": "NUM",
        "T": "DET",
        "O": "PRON",
        "V": "VERB AUX",
        "Z": "VERB_S",
        "D": "VERB_PAST",
        "G": "VERB_ING",
        "P": "VERB_PARTICIPLE",
        "I": "ADP SYM SCONJ CCONJ PUNCT",
    }.items()
    for tag in tags.split()
}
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


def classify(sentences: Sequence[Sentence]) -> None:
    """Fills in their `classes`."""
    ends, offset = [], 0
    for sentence in sentences:
        places = zip(sentence.starts, sentence.words, strict=True)
        ends += [offset - sentence.start + start + len(word) for start, word in places]
        offset += sentence.end - sentence.start + 1
    if not ends:
        return
    tagged = tagged_words([s.text[s.start : s.end] for s in sentences])
    letters = np.array([_CLASS_OF_TAG[name] for name in tag_names()])
    guesses = iter(letters[tagged.tag[np.searchsorted(tagged.end, ends)]].tolist())
    for sentence in sentences:
        pairs = zip(sentence.words, guesses, strict=False)
        classes = "".join([_closed(word) or guess for word, guess in pairs])
        sentence.classes = _INFINITIVE.sub(lambda verbs: verbs[0].replace("V", "v"), classes)


@lru_cache(maxsize=100_000)
def _closed(word: str) -> str | None:
    return "N" if MASK in word else _CLOSED.get(word.lower())
