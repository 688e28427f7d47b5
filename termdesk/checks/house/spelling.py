"""Compares a wording with a name, letter by letter and joint by joint."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from termdesk.language.dictionary import PREPOSITIONS, is_ordinary, usage, verb_forms
from termdesk.language.habits import is_plain
from termdesk.language.wording import singular

# A word, or one mark of punctuation. Spaces and hyphens lie between them.
TOKEN = re.compile(r"([^\W_]+(?:[+#]+(?!\w))?|[^\s‐‑–-])")
_OPTIONAL_DOT = re.compile(r"(?<=[^\W\d_]{2})\.(?=[^\W\d_]{2})")  # Node.js
_JOINTS = ("", " ", "-", ".")


class _Folding(dict[int, str]):
    """One letter for one, so that offsets hold."""

    def __missing__(self, code: int) -> str:
        letter = {"’": "'", "‐": "-", "‑": "-", "–": "-"}.get(chr(code), chr(code))
        self[code] = unicodedata.normalize("NFD", letter)[0].lower()[0]
        return self[code]


_FOLDING = _Folding()


def folded(text: str) -> str:
    """Without capitals and accents."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


class Shape(NamedTuple):
    words: list[str]  # As written, with marks of punctuation among them.
    keys: list[str]  # Folded.
    joints: dict[int, str]  # What stands before the letter at each offset in the joined words.

    @classmethod
    def of(cls, wording: str) -> "Shape":
        parts = TOKEN.split(_OPTIONAL_DOT.sub("\t", wording) if "." in wording else wording)
        words, joints, offset = parts[1::2], {}, 0
        for word, gap in zip(words, parts[2:-1:2], strict=False):
            offset += len(word)
            if gap:
                joints[offset] = "." if gap == "\t" else folded(gap)
        return cls(words, list(map(folded, words)), joints)

    def heads(self) -> list[int]:
        """The words that take an ending: the last, and "bill" in "bill of lading"."""
        keys = self.keys
        first = next((n for n in range(len(keys) - 1) if keys[n + 1] in PREPOSITIONS), None)
        return [n for n in (first, len(keys) - 1) if n is not None and keys[n][-1].isalnum()]


class Inflection(Enum):
    NONE = auto()
    NUMBER = auto()
    OTHER_PLURAL = auto()  # "Indexes" for "indices".
    VERB = auto()


class Case(Enum):
    RAISED = auto()  # A word starts with a capital that the name lacks.
    RAISED_FIRST = auto()
    DROPPED = auto()
    INNER = auto()  # Not what any position in a sentence would do.


class Joint(NamedTuple):
    written: str
    listed: str
    beside: tuple[str, str]  # The words on either side, where one of the two parts them.


class Fit(NamedTuple):
    """How a wording differs from the name that it spells."""

    inflection: Inflection
    head: str  # The wording's own form of the word that takes an ending.
    joints: list[Joint]
    cases: set[Case]
    accents: bool


def fit(text: Shape, name: Shape) -> Fit | None:
    """None if the wording is not that name at all."""
    written, listed = "".join(text.keys), "".join(name.keys)
    for number, inflection, head in _inflections(written, listed, name):
        start, word = sum(map(len, name.keys[:number])), name.words[number]
        shared = next(
            (n for n, (a, b) in enumerate(zip(head, name.keys[number], strict=False)) if a != b),
            len(head),
        )
        stem = word[:shared]
        words = [*name.words[:number], stem + head[len(stem) :], *name.words[number + 1 :]]
        shift = len(written) - len(listed)
        joints = {at + shift * (at > start): joint for at, joint in name.joints.items()}
        return _compared(text, Shape(words, list(map(folded, words)), joints), inflection, head)
    return None


def _inflections(written: str, listed: str, name: Shape) -> Iterator[tuple[int, Inflection, str]]:
    heads = name.heads()
    if written == listed:
        number = heads[0] if heads else 0
        yield number, Inflection.NONE, name.keys[number]
    for number in heads:
        before, after = "".join(name.keys[:number]), "".join(name.keys[number + 1 :])
        if written.startswith(before) and written.endswith(after):
            head = written[len(before) : len(written) - len(after)]
            if inflection := _inflection(head, name.keys[number], name.words[number]):
                yield number, inflection, head


def _inflection(head: str, key: str, word: str) -> Inflection | None:
    if singular(key) != key and not is_plain(word) and not re.search("[A-Z]s$|[a-z]{3}$", word):
        return None  # The s of HTTPS or iOS is no plural.
    if singular(head) == singular(key):
        both = singular(head) not in (head, key)
        return Inflection.OTHER_PLURAL if both else Inflection.NUMBER
    if (
        head == f"{key}s"
        and key[1:]
        and (word.isupper() or usage(key).verb or not is_ordinary(head))
    ):
        return Inflection.NUMBER
    return Inflection.VERB if head in verb_forms(key) else None


def _compared(text: Shape, name: Shape, inflection: Inflection, head: str) -> Fit | None:
    written, listed = "".join(text.words), "".join(name.words)
    joints = []
    if text.joints != name.joints:
        words, names = _by_offset(text), _by_offset(name)
        for at in sorted(text.joints.keys() | name.joints.keys()):
            ours, theirs = text.joints.get(at, ""), name.joints.get(at, "")
            if ours == theirs:
                continue
            around = written[at - 1 : at + 1]
            if (
                ours not in _JOINTS
                or theirs not in _JOINTS
                or around.isdigit()
                or not around.isalnum()
            ):
                return None
            joints.append(Joint(ours, theirs, (words if ours else names)[at]))
    if written == listed:
        return Fit(inflection, head, joints, set(), False)
    accents = written.lower().replace("’", "'") != listed.lower().replace("’", "'")
    return Fit(inflection, head, joints, set(_cases(text, written, name)), accents)


def _by_offset(shape: Shape) -> dict[int, tuple[str, str]]:
    pairs, offset = {}, 0
    for pair in zip(shape.keys, shape.keys[1:], strict=False):
        offset += len(pair[0])
        pairs[offset] = pair
    return pairs


def _cases(text: Shape, written: str, name: Shape) -> Iterator[Case]:
    starts, at = {0, *_by_offset(text)}, 0
    for word in name.words:
        for number, letter in enumerate(word):
            if written[at].isupper() != letter.isupper():
                if at not in starts or not is_plain(word):
                    yield Case.INNER
                elif letter.isupper():
                    yield Case.DROPPED if not number else Case.INNER
                else:
                    yield Case.RAISED if at else Case.RAISED_FIRST
            at += 1
