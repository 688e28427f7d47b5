"""Finds typed words in the text."""

import re
from collections.abc import Sequence
from itertools import islice

from termdesk.app.steps import Steps
from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence

MOST_MATCHES = 10_000
# A keyboard has only the first of each.
_ALIKE = {" ": r"\s+", "'": "['‘’]", '"': '["“”]', "-": "[-‐‑–]"}


def search(words: str, documents: Sequence[Document]) -> Steps[list[Occurrence]]:
    """In reading order, ignoring capitals."""
    if not (words := " ".join(words.split())):
        return []
    pattern = re.compile("".join(_ALIKE.get(c) or re.escape(c) for c in words), re.IGNORECASE)
    found: list[Occurrence] = []
    for number, document in enumerate(documents):
        for position, block in enumerate(document.blocks):
            matches = islice(pattern.finditer(block.text), MOST_MATCHES - len(found))
            found += (Occurrence(number, position, *match.span()) for match in matches)
            yield
    return found
