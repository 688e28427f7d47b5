"""The file that takes what was learnt to the next book. It holds none of the documents' words."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from termdesk.app import exporting
from termdesk.app.learning.reranking import FEWEST_DECISIONS
from termdesk.app.learning.taste import Leanings, spreads
from termdesk.domain.errors import FileError, UserError
from termdesk.domain.term import Purpose
from termdesk.readers.sources import read_text

SUFFIX = ".termdesk-learnt"
_FORMAT = 1
_MOST_BYTES = 1_000_000


class _Stamp(msgspec.Struct):
    termdesk_learnt: int


class _Contents(_Stamp):
    leanings: dict[Purpose, dict[str, Annotated[float, msgspec.Meta(ge=-100, le=100)]]]


def save(path: Path, leanings: Leanings, protected: Iterable[Path]) -> None:
    if path.suffix.lower() != SUFFIX:
        raise FileError(path, f"must end in {SUFFIX}")
    if not leanings:
        advice = f"accept or reject at least {FEWEST_DECISIONS} terms, with learning on"
        raise UserError(f"Nothing has been learnt yet; {advice}.")
    contents = _Contents(_FORMAT, {purpose: dict(own) for purpose, own in leanings.items()})
    exporting.save(path, msgspec.json.format(msgspec.json.encode(contents)) + b"\n", protected)


def load(path: Path) -> Leanings:
    """Features that this version does not know are dropped."""
    stranger = FileError(path, "is not a file of what TermDesk has learnt")
    with suppress(OSError):  # Reading it will say what is wrong.
        if path.stat().st_size > _MOST_BYTES:
            raise stranger
    text = read_text(path)
    try:
        if msgspec.json.decode(text, type=_Stamp).termdesk_learnt > _FORMAT:
            raise FileError(path, "was saved by a newer TermDesk; upgrade to use it")
        leanings = msgspec.json.decode(text, type=_Contents).leanings
    except (msgspec.DecodeError, RecursionError):
        raise stranger from None
    return {
        purpose: {name: weight for name, weight in own.items() if name in spreads()[purpose]}
        for purpose, own in leanings.items()
    }
