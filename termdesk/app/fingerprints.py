"""Tells a place by the words around it, so that it is known again when the text has moved."""

import hashlib
import re
from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence

_WORDS = 3  # On each side of a place.
_REACH = 200


def sides(use: Occurrence, documents: Sequence[Document]) -> tuple[str, str]:
    """Hashes of the words before and after it. One is empty at the edge of a paragraph."""
    text = documents[use.document].blocks[use.block].text
    before = re.findall(r"\w+", text[max(use.start - _REACH, 0) : use.start])[-_WORDS:]
    after = re.findall(r"\w+", text[use.end : use.end + _REACH])[:_WORDS]
    return _hash(before), _hash(after)


def fingerprint(use: Occurrence, documents: Sequence[Document]) -> str:
    return "-".join(sides(use, documents))


def _hash(words: list[str]) -> str:
    return hashlib.sha256(" ".join(words).lower().encode()).hexdigest()[:8] if words else ""
