"""The tagger's files."""

from functools import cache

import msgspec

from termdesk.bundled import MODELS

FOLDER = MODELS / "tagger"
NETWORK, RULES, LEMMAS = "network.onnx", "rules.json", "lemmas.json"
COMPOUND = "COMPOUND"
REMEMBERED = 50_000  # Words whose work is kept, for callers that tag a few sentences at a time.


class Rules(msgspec.Struct):
    tags: list[str]
    symbols: dict[str, int]  # Strings that spaCy numbers instead of hashing.
    # Regular expressions for what splits off a word, and for an address, which stays whole.
    prefix: str
    suffix: str
    infix: str
    address: str
    special: dict[str, list[str]]  # The tokens of "don't" and "e.g.".


class WordClass(msgspec.Struct):
    irregular: dict[str, list[str]]
    endings: list[list[str]] = []  # Each with what replaces it.
    known: frozenset[str] = frozenset()


@cache
def rules() -> Rules:
    return msgspec.json.decode((FOLDER / RULES).read_bytes(), type=Rules)


@cache
def word_classes() -> dict[str, WordClass]:
    return msgspec.json.decode((FOLDER / LEMMAS).read_bytes(), type=dict[str, WordClass])


@cache
def tag_names() -> tuple[str, ...]:
    return (*rules().tags, COMPOUND)
