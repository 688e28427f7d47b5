"""Tells a place by the words around it, so that it is known again when the text has moved."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Sequence
from zlib import crc32

from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence

_WORDS, _WIDER_WORDS = 3, 10  # On each side of a place.
_REACH = 200
_ALIKE = 0.5  # The share of its wider words that a place must keep.


def sides(use: Occurrence, documents: Sequence[Document]) -> tuple[str, str]:
    """Hashes of the words before and after it. One is empty at the edge of a paragraph."""
    before, after = _around(use, documents)
    return _hash(before[-_WORDS:]), _hash(after[:_WORDS])


def fingerprint(use: Occurrence, documents: Sequence[Document]) -> str:
    """Its sides, and then two digits for each word of a wider stretch on either side."""
    blocks = documents[use.document].blocks
    before, after = _around(use, documents)
    if use.block:
        before = _words(blocks[use.block - 1].text[-_REACH:]) + before
    if use.block + 1 < len(blocks):
        after += _words(blocks[use.block + 1].text[:_REACH])
    wider = (before[-_WIDER_WORDS:], after[:_WIDER_WORDS])
    digits = (bytes(crc32(w.encode(errors="replace")) % 256 for w in side).hex() for side in wider)
    return "-".join((*sides(use, documents), *digits))


def marking(
    marks: Sequence[str],
    use: Occurrence,
    rivals: Collection[Occurrence],
    documents: Sequence[Document],
) -> set[str]:
    """The fingerprints that stand for this use.

    A fix may have changed the words beside it. It is enough that it is much like the fingerprint,
    and that none of its `rivals`, the other places that could have been meant, is more so.
    """
    own = fingerprint(use, documents)

    def fits(mark: str) -> bool:
        likeness = _likeness(mark, own)
        others = (_likeness(mark, fingerprint(rival, documents)) for rival in rivals)
        return likeness >= _ALIKE and all(other <= likeness for other in others)

    return {mark for mark in marks if mark == own or fits(mark)}


def _likeness(mark: str, other: str) -> float:
    """The share of its wider words that the other has, plus 1 if their sides are the same."""
    one, two = mark.split("-"), other.split("-")
    was, now = (
        Counter((n, word) for n, side in enumerate(parts[2:]) for word in re.findall("..", side))
        for parts in (one, two)
    )
    return (was & now).total() / max(was.total(), 1) + (one[:2] == two[:2])


def _around(use: Occurrence, documents: Sequence[Document]) -> tuple[list[str], list[str]]:
    text = documents[use.document].blocks[use.block].text
    before, after = text[max(use.start - _REACH, 0) : use.start], text[use.end : use.end + _REACH]
    return _words(before), _words(after)


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"\w+", text)]


def _hash(words: list[str]) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8] if words else ""
