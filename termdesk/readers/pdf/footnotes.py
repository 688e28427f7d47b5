"""Finds footnotes, and the marks that refer to them."""

import re

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.pdf import wording
from termdesk.readers.pdf.layout import Line, Paragraph, Run, Sheet
from termdesk.readers.pdf.paragraphs import BodyType

_MARK = re.compile(r"\d{1,3}|[*∗†‡§¶]{1,3}")
_MARKS = re.compile(r"[\[(]?(?:\d{1,3}|[*∗†‡§¶]{1,3})(?:[,–-] ?\d{1,3})*[\])]?,?|[a-z]\)?")
_OPENING = re.compile(rf"({_MARK.pattern})[.)]?\s*(?=\D)")
_BEFORE_A_MARK = re.compile(r"(?:[^\W\d_]{3}|[.,;:!?”’\"]|[^\W\d_]{2}\)|\b\d{4})$")


def split_footnotes(
    lines: list[Line], sheet: Sheet, body: BodyType, open_note: Paragraph | None
) -> tuple[list[Line], list[Line], list[Paragraph]]:
    """A column's text, the lines that finish `open_note`, and the column's own notes."""
    top = len(lines)
    while top and lines[top - 1].size < 0.96 * body.size and lines[top - 1].cell is None:
        top -= 1
    small = top < len(lines)
    if not small:
        top = max(1, len(lines) - 8)
    if lines[-1].baseline < sheet.height / 2 and not small:
        return lines, [], []
    marks = {run.text for line in sheet.lines for run in line.runs[1:] if line.is_raised(run)}
    starts = [i for i in range(top, len(lines)) if _opens_note(lines[i], marks, small)]
    starts = [i for i in starts if lines[i].is_raised(lines[i].runs[0])] or starts
    first = starts[0] if starts else len(lines)
    if not (small and open_note and _finishes(open_note, lines, top, first)):
        top = first
    notes = [
        Paragraph(BlockKind.NOTE, lines[start:end], lines[start].right)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
    return lines[:top], lines[top:first], notes


def _opens_note(line: Line, marks: set[str], small: bool) -> bool:
    run = line.runs[0]
    if line.is_raised(run) and _MARKS.fullmatch(run.text):
        return small or run.text in marks
    opening = _OPENING.match(line.text)
    if not small or not opening or line.code:
        return False
    return opening[1] in marks or opening[1] in "†‡"


def _finishes(note: Paragraph, lines: list[Line], top: int, first: int) -> bool:
    if top == first or top == 0 or abs(lines[top].size - note.lines[0].size) > 0.2:
        return False
    return not wording.ends_sentence(note.lines[-1].text) and not wording.CAPTION.match(
        lines[top].text
    )


def opening_mark_length(line: Line) -> int:
    """How many characters of a note's first line are its mark."""
    if line.is_raised(line.runs[0]):
        return len(line.runs[0].text)
    opening = _OPENING.match(line.text)
    return opening.end() if opening else 0


def note_marks(found: list[Paragraph]) -> set[tuple[int, str]]:
    """The sheet and the mark of each footnote."""
    firsts = [paragraph.lines[0] for paragraph in found if paragraph.kind is BlockKind.NOTE]
    return {(line.sheet, line.text[: opening_mark_length(line)].strip(".) ")) for line in firsts}


def is_reference(line: Line, run: Run, before: Run | None, marks: set[tuple[int, str]]) -> bool:
    """Whether a raised run points to a note, as the exponent in m² or 10³ does not."""
    if not _MARKS.fullmatch(run.text):
        return False
    if before is None:
        return (line.sheet, run.text) in marks
    if Style.MATHS in before.styles and before.text[-1] not in ".,":
        return False
    return (line.sheet, run.text) in marks or bool(_BEFORE_A_MARK.search(before.text[-5:]))
