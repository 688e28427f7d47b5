"""Model-labelled terminology for a sample of the training books' paragraphs.

No book lists all of its terms, so a large language model marked every one in these paragraphs.
Each row of the file is a paragraph's checksum and the character ranges of its terms.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path

from termdesk.domain.document import Block
from termdesk.language.english import entries
from termdesk.language.wording import term_key

MARKS = Path(__file__).with_name("terminology-marks.tsv")


def checksum(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


@cache
def _ranges() -> dict[str, list[str]]:
    return {row[0]: row[1:] for row in map(str.split, entries(MARKS))}


def marked_keys(block: Block) -> set[str] | None:
    """The lower-cased keys of a paragraph's terms, or None if it was not in the sample."""
    if (ranges := _ranges().get(checksum(block.text))) is None:
        return None
    spans = (slice(*map(int, found.split("-"))) for found in ranges)
    return {term_key(block.text[span]).lower() for span in spans}
