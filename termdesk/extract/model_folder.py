"""The files that make up a term model."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec

from termdesk.domain.errors import FileError, UserError
from termdesk.domain.term import Method, Purpose

CUES = "cues.npy"
ENCODER = "encoder.onnx"
VOCABULARY = "tokenizer.json"
STAMP = "format.txt"
# Raise it whenever candidates, cues or evidence change meaning: older trees would misread them.
FORMAT = "1"
# A net's files have its method before these names, as may an encoder and vocabulary of its own.
NET = "net.onnx"
CARD = "card.json"
SUBWORDS = "subwords.npy"

Loaded = TypeVar("Loaded")


class Source(StrEnum):
    SHARED_ENCODER = "shared encoder"
    OWN_ENCODER = "own encoder"
    FASTTEXT = "fasttext"
    FEATURES = "features"


class Card(msgspec.Struct, omit_defaults=True):
    """What a net was trained on."""

    source: Source
    checksum: int = 0  # Of the shared encoder.
    words: list[str] = []  # FastText's.
    letter_runs: tuple[int, int] = (0, 0)  # FastText's shortest and longest.
    seed: list[str] = []  # The lower-cased keys that co-training or self-training started from.


def net_file(folder: Path, method: Method, name: str) -> Path:
    return folder / f"{method}-{name}"


def read_card(folder: Path, method: Method) -> Card:
    path = net_file(folder, method, CARD)
    return load(path, lambda _: msgspec.json.decode(path.read_bytes(), type=Card))


def load(path: Path, loader: Callable[[str], Loaded]) -> Loaded:
    try:
        return loader(str(path))
    except Exception as error:  # Each of the libraries has its own, with no common base.
        raise FileError(path, "is damaged; train the model again") from error


def ranker_name(method: Method, purpose: Purpose) -> str:
    return f"{method}-{purpose}.onnx"


def check_model(folder: Path, method: Method = Method.COMBINED) -> None:
    rankers = (ranker_name(m, purpose) for m in Method if not m.is_net for purpose in Purpose)
    try:
        for name in (STAMP, CUES, ENCODER, VOCABULARY, *rankers):
            if not (folder / name).is_file():
                raise FileError(folder, f"is not a TermDesk model: it has no {name}")
        if (folder / STAMP).read_bytes().strip() != FORMAT.encode():
            raise FileError(folder, "was trained by another version of TermDesk; train it again")
        if method.is_net and not net_file(folder, method, CARD).is_file():
            raise UserError(
                f"This model has no {method} net. Make one with: termdesk train BOOKS "
                f"--method {method} -o FOLDER, and then add --model FOLDER."
            )
    except OSError as error:
        raise FileError.from_os(folder, "cannot be read", error) from None
