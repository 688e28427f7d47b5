"""What DOCX and ODT share: structure that shows only in styles and formatting."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from termdesk.domain.document import BlockKind
from termdesk.readers import limits
from termdesk.readers.elements.look import PLAIN, Look, layered
from termdesk.readers.elements.walker import Draft, Run

_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_NUMBERED_HEADING = re.compile(r"(?:.* )?head(?:ing)? ([1-9]|10|[a-e])\b")
_LOOKS_BY_NAME = [
    (re.compile(pattern), look)
    for pattern, look in {
        r"^(toc|contents|index) (\d+|heading|separator)$|^table of figures$": Look(hidden=True),
        r"^(title|chapter title|part title|appendix title)$": Look(BlockKind.HEADING, 1),
        r"caption|^(table|figure) title$|^(illustration|figure|table)$": Look(BlockKind.CAPTION),
        r"^(intense |block ?)?quot(e|ations?)$": Look(BlockKind.QUOTATION),
        r"\b(code|preformatted|verbatim)\b(?! of\b)": Look(BlockKind.CODE),
        r"^(note|warning|caution|tip|footnote|endnote)\b": Look(BlockKind.NOTE),
        r"^(list (bullet|number)|bullet|num list)": Look(BlockKind.LIST_ITEM),
    }.items()
]
_CODE_NAME = re.compile(r"\b(code|literal|verbatim|source text|teletype)\b")
_CAPTION = re.compile(r"(Figure|Fig\.|Table|Listing|Exhibit) [A-Z]?[-.\d]*\d")
_HEADING_WORDS = 12
_LONGEST_HEADING = 200  # Characters.
_TYPEWRITTEN_SHARE = 0.8


class NamedStyle(NamedTuple):
    parent: str
    look: Look


def with_inheritance(styles: Mapping[str, NamedStyle]) -> dict[str, Look]:
    def inherited(name: str) -> Look:
        look = PLAIN
        for _ in range(limits.NESTING):  # Which also ends a circle of parents.
            if name not in styles:
                break
            name, look = styles[name].parent, layered(styles[name].look, look)
        return look

    return {name: inherited(name) for name in styles}


def look_of_name(name: str, is_paragraph: bool) -> Look:
    """What a style's name gives away: "heading 2", "HeadB", "Source Code", "LiteralBold"."""
    words = " ".join(_NAME_WORD.findall(name)).lower()
    if not is_paragraph:
        return Look(code=True) if _CODE_NAME.search(words) else PLAIN
    if match := _NUMBERED_HEADING.match(words):
        rank = match[1]
        return Look(BlockKind.HEADING, int(rank) if rank.isdigit() else "abcde".index(rank) + 2)
    return next((look for pattern, look in _LOOKS_BY_NAME if pattern.search(words)), PLAIN)


def settle_by_formatting(drafts: list[Draft]) -> None:
    """Finds the listings, headings and captions that the author formatted by hand."""
    if _is_typewritten(drafts):
        for draft in drafts:
            _restyle(draft, Look(code=False))
    level = 0
    for position, draft in enumerate(drafts):
        if draft.look.kind is BlockKind.HEADING and _is_long(draft):
            draft.look = PLAIN
        elif draft.look.kind is BlockKind.HEADING:
            level = draft.look.level or 1
        elif _stands_alone(drafts, position):
            draft.look = layered(draft.look, _formatted_as(draft, level + 1))
        if draft.look.kind is BlockKind.HEADING:
            _restyle(draft, Look(bold=False))
    drafts[:] = _with_listings_joined(drafts)


def _is_long(draft: Draft) -> bool:
    """Authors give whole paragraphs a heading style, for its lettering or its numbering."""
    return sum(len(run.source.text) for run in draft.runs()) > _LONGEST_HEADING


def _with_listings_joined(drafts: list[Draft]) -> list[Draft]:
    """A word processor holds each line of a listing as a paragraph."""
    joined = drafts[:1]
    for draft in drafts[1:]:
        if joined[-1].look.kind is draft.look.kind is BlockKind.CODE:
            joined[-1].contents += [None, *draft.contents]
        else:
            joined.append(draft)
    return joined


def _stands_alone(drafts: list[Draft], position: int) -> bool:
    """A plain paragraph, or a numbered one with a plain one after it."""
    kinds = [draft.look.kind or BlockKind.PARAGRAPH for draft in drafts[position : position + 2]]
    return kinds[0] is BlockKind.PARAGRAPH or kinds == [BlockKind.LIST_ITEM, BlockKind.PARAGRAPH]


def _formatted_as(draft: Draft, level: int) -> Look:
    runs = draft.runs()
    if all(run.look.code for run in runs):
        return Look(BlockKind.CODE)
    if not all(run.look.bold for run in runs) or not (block := draft.build()):
        return PLAIN
    if _CAPTION.match(block.text):
        return Look(BlockKind.CAPTION)
    is_short = len(block.text.split()) <= _HEADING_WORDS
    if is_short and block.text[-1] not in ".,;!" and any(map(str.isalpha, block.text)):
        return Look(BlockKind.HEADING, level)
    return PLAIN


def _is_typewritten(drafts: list[Draft]) -> bool:
    """Some solicitations are in Courier throughout, and there the font does not mean code."""
    runs = [run for draft in drafts if draft.look.kind != BlockKind.CODE for run in draft.runs()]
    monospace = sum(len(run.source.text) for run in runs if run.look.code)
    return monospace > _TYPEWRITTEN_SHARE * sum(len(run.source.text) for run in runs)


def _restyle(draft: Draft, look: Look) -> None:
    draft.contents = [
        Run(item.source, layered(item.look, look)) if isinstance(item, Run) else item
        for item in draft.contents
    ]
