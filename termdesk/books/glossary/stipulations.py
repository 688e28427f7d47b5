"""Definitions laid down as a contract does: “Site” means….

Every word of one may matter, so it is neither judged nor trimmed.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termdesk.books.glossary.sentences import sentence_starts
from termdesk.books.glossary.wording import as_sentence
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence
from termdesk.language.masking import MASK, masked

MEANS = r",? (?:\([^()]{1,40}\) )?(?:(?:shall|will) mean|means|(?:is|shall be) defined as):? "
_STIPULATION = re.compile(
    r"(?:^|(?<=[.,;:)] )|(?<=[,;] and ))(?:(?:[Tt]he|An?) (?:term |word )?)?"
    rf"[“\"](\w[^“”\"]{{1,60}})[”\"]{MEANS}"
    r"(?!that )"
)
_NEXT_ITEM = re.compile(r"(?:[;,] (?:and|or)|[;,])?(?: \(\w{1,4}\))? ?$")


class Stipulation(NamedTuple):
    name: str
    meaning: str
    passage: Occurrence


def stipulations(documents: Sequence[Document]) -> Iterator[Stipulation]:
    for document, source in enumerate(documents):
        for number, block in enumerate(source.blocks):
            quotes = "”" in block.text or '"' in block.text
            if not quotes or block.kind is BlockKind.CODE or not _has_cue(block.text):
                continue
            found = list(_STIPULATION.finditer(text := masked(block)))
            starts = sentence_starts(text) if found else []
            for one, limit in zip(found, [*(m.start() for m in found[1:]), None], strict=False):
                end = min(starts[bisect_right(starts, one.end())] - 1, limit or len(text))
                meaning = _NEXT_ITEM.sub("", block.text[one.end() : end])
                goes_on = end == len(text) and not text.endswith((".", ";", "”", '"', ")", "and"))
                goes_on &= text.endswith(":") or block.kind is BlockKind.PARAGRAPH
                if MASK not in one[1] and " " in meaning and not goes_on:
                    passage = Occurrence(document, number, one.end(), one.end() + len(meaning))
                    yield Stipulation(
                        one[1], as_sentence(meaning, text[one.end()] == MASK), passage
                    )


def _has_cue(text: str) -> bool:
    return " mean" in text or " defined as" in text
