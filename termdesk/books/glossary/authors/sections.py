"""Where a document lists its definitions."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from termdesk.domain.document import Block, BlockKind, Document

_LIST = r"(?:acronyms|abbreviations|definitions|terms|terminology|glossary|interpretations?)"
_TITLE = re.compile(
    r"(?:(?:appendix|annex|attachment|chapter|section|part|article|exhibit|schedule) )?"
    r"(?:(?:[A-Z]|[IVX]+|(?:[A-Z][.-]?)?\d[\d.]*)[.:)]? (?:[-–—] )?)?"
    r"(?:(?P<glossary>(?:[\w-]+ )?glossary(?: of .*)?)"
    r"|(?:key |list of )?(?:definitions|terminology)"
    rf"|(?:key|defined|technical) terms|definitions? of (?:key )?terms|{_LIST}(?:, {_LIST})?,? "
    rf"(?:and|&) {_LIST})(?: \(.*\))?[.:]?",
    re.IGNORECASE,
)
_ONLY_SHORT_FORMS = re.compile(r"(?i)(?:acronyms|abbreviations),? (?:and|&) (?:acronyms|abbrev)")
_TERM_COLUMN = re.compile(r"(?i)(?:key |defined )?(?:terms?|words?)(?: ?(?:/|or) ?\w+)?:?")
_MEANING_COLUMN = re.compile(r"(?i)(?:definition|meaning|description|explanation)s?(?: ?/ ?\w+)?:?")
_OTHER_COLUMN = re.compile(
    r"(?i)(?:acronym|abbreviation|source|reference|example|note|synonym|section|no\.?|#)s?"
)
_MOST_COLUMNS = 6


class Section(NamedTuple):
    blocks: range
    sure: bool  # "Definitions" may instead head a discussion of definitions.


class Header(NamedTuple):
    columns: int
    gap: int  # From the term's column to its meaning's.


def sections(document: Document) -> Iterator[Section]:
    """Those with a title such as Glossary, and any table of terms and definitions."""
    blocks, at = document.blocks, 0
    named = _TITLE.fullmatch(re.sub("[_ ]+", " ", document.path.stem))
    if named and named["glossary"] and blocks[0].kind is not BlockKind.HEADING:
        yield Section(range(len(blocks)), sure=True)
        return
    while at < len(blocks):
        block, end = blocks[at], at + 1
        if block.kind is BlockKind.HEADING and (title := _TITLE.fullmatch(block.text)):
            while end < len(blocks) and not _closes(blocks[end], block):
                end += 1
            if not _ONLY_SHORT_FORMS.search(block.text):
                yield Section(range(at + 1, end), bool(title["glossary"]))
        elif block.kind is BlockKind.CELL and header(blocks, at):
            while end < len(blocks) and blocks[end].kind is BlockKind.CELL:
                end += 1
            yield Section(range(at, end), sure=True)
        at = end


def _closes(block: Block, title: Block) -> bool:
    """A letter that divides a glossary may be set as large as its title."""
    return block.kind is BlockKind.HEADING and block.level <= title.level and len(block.text) > 1


def header(blocks: Sequence[Block], at: int) -> Header | None:
    if blocks[at].kind is not BlockKind.CELL or not _TERM_COLUMN.fullmatch(blocks[at].text):
        return None

    def is_title(cell: Block) -> bool:
        return bool(_MEANING_COLUMN.fullmatch(cell.text) or _OTHER_COLUMN.fullmatch(cell.text))

    titles = list(takewhile(is_title, blocks[at + 1 : at + _MOST_COLUMNS]))
    gaps = (gap for gap, cell in enumerate(titles, 1) if _MEANING_COLUMN.fullmatch(cell.text))
    return next((Header(len(titles) + 1, gap) for gap in gaps), None)
