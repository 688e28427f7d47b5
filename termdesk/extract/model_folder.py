"""The files that make up a term model."""

from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.domain.term import Method, Purpose

CUES = "cues.npy"
ENCODER = "encoder.onnx"
VOCABULARY = "tokenizer.json"
STAMP = "format.txt"
# Raise it whenever candidates, cues or evidence change meaning: older trees would misread them.
FORMAT = "1"


def ranker_name(method: Method, purpose: Purpose) -> str:
    return f"{method}-{purpose}.onnx"


def check_model(folder: Path) -> None:
    rankers = (ranker_name(method, purpose) for method in Method for purpose in Purpose)
    try:
        for name in (STAMP, CUES, ENCODER, VOCABULARY, *rankers):
            if not (folder / name).is_file():
                raise FileError(folder, f"is not a TermDesk model: it has no {name}")
        if (folder / STAMP).read_bytes().strip() != FORMAT.encode():
            raise FileError(folder, "was trained by another version of TermDesk; train it again")
    except OSError as error:
        raise FileError.from_os(folder, "cannot be read", error) from None
