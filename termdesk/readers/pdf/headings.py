"""Tells headings from paragraphs, and gives them levels."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import zip_longest

import pypdfium2 as pdfium

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.pdf import wording
from termdesk.readers.pdf.layout import Paragraph

Outline = dict[tuple[int, str], int]  # The level of each title on each sheet.
_Look = tuple[float, bool, bool]

_DEEPEST = 6
_DIVISION = r"(?i:chapter|appendix|part|section|annex|unit|attachment)\s+(?:\d+|[IVX]+|[A-Z])\b"
_NUMBER = re.compile(rf"(?:{_DIVISION}|\d+(?:\.\d+)*|[A-Z](?:\.\d+)+|[A-Z]\.|[IVX]+\.)[.:]?\s+")
_BARE_NUMBER = re.compile(rf"{_DIVISION}[.:]?|\d{{1,2}}|CHAPTER(?: [A-Z]+)?|PART [A-Z]+")
_PLAIN_TITLE = re.compile(r"[A-Z](?:[^\W\d]|[ ,&/’'-]){2,60}")
_MINOR_WORDS = ("with", "from", "into", "under", "between")
_RUNNING = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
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
    for paragraph, following in zip_longest(found, found[1:]):
        if _is_heading(paragraph, following, outline, body_size):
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


def _is_heading(
    paragraph: Paragraph, following: Paragraph | None, outline: Outline, body_size: float
) -> bool:
    first = paragraph.lines[0]
    if len(paragraph.lines) > 4 or first.cell:
        return False
    if paragraph.kind in (BlockKind.NOTE, BlockKind.CAPTION):
        return False
    text = paragraph.text
    if len(text) > 200 or wording.bullet_length(text) or not any(map(str.isalnum, text)):
        return False
    if "©" in text:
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
    if following and _is_defined_by(paragraph, following) and not _NUMBER.match(text):
        return False
    if all(line.bold for line in paragraph.lines):
        return not text.endswith(":") or bool(_NUMBER.match(text))
    if len(paragraph.lines) > 1 or paragraph.kind is not BlockKind.PARAGRAPH:
        return False
    if wording.SECTION_NUMBER.match(text) or re.match(_DIVISION, text):
        title = unnumbered(text)
        return _is_titled(title) or (0 < title.count(" ") < 4 and ":" not in title)
    # In the text's own type, perhaps underlined: a few capitalised words over a passage.
    introduces = following is not None and following.kind in _RUNNING and len(following.text) > 80
    return introduces and _PLAIN_TITLE.fullmatch(text) is not None and _is_titled(text)


def _is_defined_by(term: Paragraph, following: Paragraph) -> bool:
    first, below = term.lines[-1], following.lines[0]
    indented = all(line.left > first.left + first.size for line in following.lines[:2])
    close = 0 < below.baseline - first.baseline < 1.5 * first.size
    return following.kind is BlockKind.PARAGRAPH and indented and close


def _is_titled(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3 and word not in _MINOR_WORDS]
    return bool(words) and not any(map(wording.starts_small, words))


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
        if not (listed and heading.level):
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
