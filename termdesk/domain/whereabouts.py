"""A place in words, for a reader who has no editor to jump to it."""

from collections.abc import Sequence

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence

_FARTHEST_HEADING = 300  # Blocks.


def whereabouts(occurrence: Occurrence, documents: Sequence[Document]) -> str:
    """The page, the line or else the section; and the file, if it is one of several."""
    place, document = occurrence.place(documents), documents[occurrence.document]
    if place.page:
        spot = f"p. {place.page}"
    elif place.line:
        spot = f"line {place.line}"
    else:
        above = document.blocks[max(occurrence.block - _FARTHEST_HEADING, 0) : occurrence.block + 1]
        heading = next((b.text for b in reversed(above) if b.kind is BlockKind.HEADING), None)
        spot = f"section “{heading}”" if heading else f"paragraph {occurrence.block + 1}"
    is_only_file = len(documents) == 1 and place.path == document.path
    return spot if is_only_file else f"{spot} of {place.path.name}"
