"""Follows the text from column to column and from sheet to sheet."""

from termdesk.domain.document import BlockKind
from termdesk.readers.pdf import wording
from termdesk.readers.pdf.columns import columns
from termdesk.readers.pdf.footnotes import split_footnotes
from termdesk.readers.pdf.layout import Line, Paragraph, Sheet
from termdesk.readers.pdf.paragraphs import BodyType, is_full, paragraphs

_RUNNING = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_REACH = 60  # How many paragraphs of a figure or table may interrupt a sentence.


def flow(sheets: list[Sheet], body: BodyType) -> list[Paragraph]:
    """Every paragraph, whole, where it starts. Footnotes follow their column."""
    found: list[Paragraph] = []
    open_note: Paragraph | None = None
    for sheet in sheets:
        regions = list(columns(sheet.lines))
        for region in regions:
            if open_note and sheet.number > open_note.lines[-1].sheet + 1:
                open_note = None
            lines, carried, notes = split_footnotes(region, sheet, body, open_note)
            fresh = paragraphs(lines, body, whole_width=len(regions) == 1)
            _carry_cells(found, fresh)
            _carry_paragraph(found, fresh, body)
            found += fresh + notes
            if open_note:
                open_note.lines += carried
            open_note = notes[-1] if notes else open_note
        for paragraph in paragraphs(sheet.sideways, body, whole_width=False):
            if paragraph.kind is not BlockKind.CODE:
                paragraph.kind = BlockKind.CELL
            found.append(paragraph)
    return found


def _carry_paragraph(found: list[Paragraph], fresh: list[Paragraph], body: BodyType) -> None:
    """Moves the column's opening lines to the paragraph that they finish, if there is one."""
    earlier = next((p for p in reversed(found[-_REACH:]) if not _is_aside(p, body)), None)
    if earlier is None or earlier.kind not in _RUNNING:
        return
    for position, later in enumerate(fresh[:_REACH]):
        if _is_aside(later, body) and later.lines[0].size != earlier.lines[-1].size:
            continue
        if _runs_on(earlier, later, interrupted=position > 0):
            earlier.lines += later.lines
            earlier.margin = later.margin
            del fresh[position]
            return
        is_float = later.kind is BlockKind.CODE or len(later.text) < 40
        if not _is_aside(later, body) and not (is_float and _has_caption(fresh[position:])):
            return


def _has_caption(following: list[Paragraph]) -> bool:
    return any(paragraph.kind is BlockKind.CAPTION for paragraph in following[:_REACH])


def _is_aside(paragraph: Paragraph, body: BodyType) -> bool:
    if paragraph.kind in (BlockKind.NOTE, BlockKind.CAPTION, BlockKind.CELL):
        return True
    return len(paragraph.lines) == 1 and paragraph.lines[0].size < 0.85 * body.size


def _runs_on(earlier: Paragraph, later: Paragraph, interrupted: bool) -> bool:
    last, line = earlier.lines[-1], later.lines[0]
    if later.kind is not BlockKind.PARAGRAPH or line.sheet - last.sheet > 2:
        return False
    if abs(line.size - last.size) > 0.06 * last.size and not last.code:
        return False
    if wording.ends_sentence(last.text):
        return not interrupted and _is_unindented(earlier, later) and is_full(earlier, line)
    if wording.starts_small(line.text):
        return is_full(earlier, line) or wording.dangles(last.text) or len(last.text) > 40
    if interrupted or line.bold != last.bold or wording.SECTION_NUMBER.match(line.text):
        return False
    if line.sheet == last.sheet and line.baseline > last.baseline + 3 * last.size:
        return False
    return wording.dangles(last.text) or (
        is_full(earlier, line) and (len(earlier.lines) > 1 or len(last.text) > 40)
    )


def _is_unindented(earlier: Paragraph, later: Paragraph) -> bool:
    """After a full stop, only a missing indent shows that the paragraph goes on."""
    if len(earlier.lines) < 2 or len(later.lines) < 2 or earlier.lines[-1].text.endswith(":"):
        return False
    return _indent(*earlier.lines[:2]) > 0.7 and abs(_indent(*later.lines[:2])) < 0.1


def _indent(first: Line, second: Line) -> float:
    return (first.left - second.left) / first.size


def _carry_cells(found: list[Paragraph], fresh: list[Paragraph]) -> None:
    """Finishes the cells of a ruled row that the end of the sheet had cut."""
    last = found[-1].lines[-1] if found else None
    if not (last and last.cell and fresh and fresh[0].lines[0].sheet == last.sheet + 1):
        return
    cut = {
        round(line.cell.left): paragraph
        for paragraph in found[-_REACH:]
        if (line := paragraph.lines[-1]).cell
        and (line.sheet, line.cell.bottom) == (last.sheet, last.cell.bottom)
    }
    tops = sorted({p.lines[0].cell.top for p in fresh[:_REACH] if p.lines[0].cell})
    edge = min(cut)
    for later in fresh[:_REACH]:
        line = later.lines[0]
        if line.cell is None or line.cell.top not in tops[:2]:  # The first may repeat the header.
            return
        earlier = cut.get(round(line.cell.left))
        if earlier is None or line.bold or not earlier.kind is later.kind is BlockKind.CELL:
            continue
        del cut[round(line.cell.left)]
        text = earlier.lines[-1].text
        wraps = wording.starts_small(line.text) and is_full(earlier, line) and " " in text
        if not wording.ends_sentence(text) and (wraps or wording.dangles(text)):
            earlier.lines += later.lines
            fresh.remove(later)
        elif round(line.cell.left) == edge:  # A new row.
            return
