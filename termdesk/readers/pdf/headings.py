"""Tells headings from paragraphs, and gives them levels."""

import re
import unicodedata
from collections import Counter, defaultdict

import pypdfium2 as pdfium

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.pdf import wording
from termdesk.readers.pdf.layout import Paragraph

Outline = dict[tuple[int, str], int]  # The level of each title on each sheet.
_Look = tuple[float, bool, bool]

_DEEPEST = 6
_DIVISION = r"(?i:chapter|appendix|part|section|annex|unit|attachment)\s+(?:\d+|[IVX]+|[A-Z])\b"
_NUMBER = re.compile(rf"(?:{_DIVISION}|\d+(?:\.\d+)*|[A-Z](?:\.\d+)+|[A-Z]\.|[IVX]+\.)[.:]?\s+")
_BARE_NUMBER = re.compile(rf"{_DIVISION}[.:]?|\d{{1,2}}")
_NOT_LETTERS = re.compile(r"[\W_]+")


def read_outline(pdf: pdfium.PdfDocument) -> Outline:
    outline: Outline = {}
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        index = target.get_index() if target else None
        try:
            title = bookmark.get_title()
        except UnicodeError:
            continue
        if index is not None:
            outline.setdefault((index + 1, _key(title)), bookmark.level + 1)
    return outline


def mark_headings(found: list[Paragraph], outline: Outline, body_size: float) -> list[Paragraph]:
    kept: list[Paragraph] = []
    for paragraph in found:
        if _is_heading(paragraph, outline, body_size):
            paragraph.kind = BlockKind.HEADING
            if kept and _is_number_of(kept[-1], paragraph):
                paragraph.lines[:0] = kept.pop().lines
        kept.append(paragraph)
    _set_levels([paragraph for paragraph in kept if paragraph.kind is BlockKind.HEADING], outline)
    return kept


def unnumbered(title: str) -> str:
    match = _NUMBER.match(title)
    return title[match.end() :] if match else title


def _key(title: str) -> str:
    title = unnumbered(unicodedata.normalize("NFKC", title).strip())
    return _NOT_LETTERS.sub("", re.sub(r"^[A-Z]\s+", "", title)).lower()


def _listed_level(paragraph: Paragraph, outline: Outline) -> int:
    return outline.get((paragraph.lines[0].sheet, _key(paragraph.text)), 0) if outline else 0


def _is_heading(paragraph: Paragraph, outline: Outline, body_size: float) -> bool:
    first = paragraph.lines[0]
    if len(paragraph.lines) > 4 or first.cell:
        return False
    if paragraph.kind in (BlockKind.NOTE, BlockKind.CAPTION):
        return False
    text = paragraph.text
    if len(text) > 200 or wording.bullet_length(text) or not any(map(str.isalnum, text)):
        return False
    stops = text.endswith((".", ",", ";"))
    large = first.size > 1.13 * body_size
    if paragraph.kind is BlockKind.CODE:
        return large and bool(_listed_level(paragraph, outline) or _NUMBER.match(text))
    if large and not (stops and len(text) > 60) and not (first.in_row and len(text) < 3):
        return True
    if stops or first.in_row or len(paragraph.lines) > 2 or wording.starts_small(text):
        return False
    if not any(map(str.isalpha, text)):
        return False
    if _listed_level(paragraph, outline):
        return True
    if len(text) > 100 or first.size < 0.85 * body_size or wording.dangles(text):
        return False
    if all(line.bold for line in paragraph.lines):
        return not text.endswith(":") or bool(_NUMBER.match(text))
    numbered = wording.SECTION_NUMBER.match(text) or re.match(_DIVISION, text)
    return bool(numbered) and _is_titled(unnumbered(text)) and len(paragraph.lines) == 1


def _is_titled(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4]
    return bool(words) and (len(text.split()) < 5 or not any(map(wording.starts_small, words)))


def _is_number_of(earlier: Paragraph, heading: Paragraph) -> bool:
    """Whether it is a line such as "Chapter 2" over the chapter's title."""
    if earlier.kind is not BlockKind.HEADING or earlier.lines[0].sheet != heading.lines[0].sheet:
        return False
    as_large = heading.lines[0].size >= earlier.lines[0].size or earlier.text.isdigit()
    return (
        as_large and bool(_BARE_NUMBER.fullmatch(earlier.text)) and not _NUMBER.match(heading.text)
    )


def _look(heading: Paragraph) -> _Look:
    line = heading.lines[-1]
    upright = not all(Style.ITALIC in run.styles for run in line.runs)
    return round(line.size), line.bold or line.code, upright


def _set_levels(headings: list[Paragraph], outline: Outline) -> None:
    """By the outline, or else by dotted numbers, or else as other headings in the same type."""
    known: defaultdict[_Look, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        heading.level = _listed_level(heading, outline)
    listed = sum(bool(heading.level) for heading in headings) > len(headings) / 4
    for heading in headings:
        if not listed:
            number = wording.SECTION_NUMBER.match(heading.text)
            heading.level = len(re.findall(r"\.(?!0\b)\d", number[0])) + 1 if number else 0
        if heading.level:
            known[_look(heading)][heading.level] += 1
    looks = Counter(map(_look, headings))
    ranked = sorted(looks, reverse=True)
    levels: dict[_Look, int] = {}
    level = 0
    for position, look in enumerate(ranked):
        if look in known:
            level = levels[look] = known[look].most_common(1)[0][0]
            continue
        below = next((known[other] for other in ranked[position:] if other in known), None)
        ceiling = max(below.most_common(1)[0][0] - 1, level, 1) if below else _DEEPEST
        level = levels[look] = min(level + 1, ceiling)
    for heading in headings:
        heading.level = min(heading.level or levels[_look(heading)], _DEEPEST)
