"""The ways in which a sentence defines a term, and the words that each makes its definition."""

from collections.abc import Iterator

from termdesk.books.glossary.frames import following, preceding
from termdesk.books.glossary.frames.reading import Mention, Reading


def readings(mention: Mention) -> Iterator[Reading]:
    """Several frames may fit, and each may be cut in several places."""
    if mention.alone:
        yield from following.labelled(mention)
    elif mention.sentence.classes[mention.end : mention.end + 1] not in ("N", "S") or (
        mention.start == mention.end or len(mention.sentence.words[mention.end]) <= 2
    ):  # Before another noun it is only part of a name; before a symbol it is whole.
        yield from following.readings(mention)
        yield from preceding.readings(mention)
