"""Gathers a sheet's words into lines."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium

from termdesk.domain.document import Style
from termdesk.readers.pdf.glyphs import Words
from termdesk.readers.pdf.layout import Frame, Line, Run
from termdesk.readers.pdf.wording import is_label

# Gaps, in ems.
_SPACE = 0.17
_TAB = 0.9  # Parts cells if other lines start at the same place.
_WIDE = 2.2  # Parts them in any case.
_SMALLEST_TYPE = 2.5


def gather_lines(
    words: Words, sheet: int, turn: int, upright: pdfium.PdfMatrix, page: Frame, cells: list[Frame]
) -> list[Line]:
    """The lines that run in one direction. `upright` maps the page's own space to `page`."""
    a, b, c, d, e, f = upright.get()
    x, y = words.origin.T
    left, baseline = a * x + c * y + e, b * x + d * y + f
    box = words.last_box
    right = np.maximum(a * box[:, 0] + c * box[:, 1], a * box[:, 2] + c * box[:, 3]) + e
    shown = (right > 0) & (left < page.right) & (baseline > 0) & (baseline < page.bottom + 1)
    kept = np.flatnonzero((words.turn == turn) & (words.size >= _SMALLEST_TYPE) & shown)
    if not len(kept):
        return []
    left, right, baseline = left[kept], right[kept], baseline[kept]
    start, end, size, face = words.start[kept], words.end[kept], words.size[kept], words.face[kept]

    cell = np.full(len(kept), -1)
    middle, level = (left + right) / 2, baseline - size / 4
    for number, frame in enumerate(cells):
        across = (frame.left < middle) & (middle < frame.right)
        cell[across & (frame.top < level) & (level < frame.bottom)] = number

    em = np.maximum(size[1:], size[:-1])
    gap, drop = (left[1:] - right[:-1]) / em, np.diff(baseline) / em
    drop_cap = (end - start == 1)[:-1] & (size[:-1] > 2 * size[1:]) & (drop < 0) & (drop > -1)
    moved = (np.abs(drop) > 0.6) & ~drop_cap
    new_line = moved | (gap < -1.5) | (gap > _TAB) | (np.diff(cell) != 0)
    blanks = start[1:] - end[:-1]
    # PDFium invents a line break, two characters long, around a superscript.
    spaced = (gap > _SPACE) | ((blanks == 1) & (gap > 0.03))
    restyled = (np.diff(face) != 0) | (np.diff(size) != 0) | (np.abs(drop) > 0.1)
    new_run = new_line | restyled | (blanks != spaced) | (np.diff(kept) > 1)

    first = np.flatnonzero(np.r_[True, new_run])
    last = np.r_[first[1:], len(kept)] - 1
    text = words.text.replace("\0", " ").replace("\u200b", " ")
    runs = [
        Run(begin, text[begin:stop], words.faces[look], points, height, space)
        for begin, stop, look, points, height, space in zip(
            start[first].tolist(),
            end[last].tolist(),
            face[first].tolist(),
            size[first].tolist(),
            baseline[first].tolist(),
            np.r_[True, spaced | new_line][first].tolist(),
            strict=True,
        )
    ]
    heads = np.flatnonzero(np.r_[True, new_line])
    bounds = [*np.searchsorted(first, heads).tolist(), len(runs)]
    lefts, rights = np.minimum.reduceat(left, heads), np.maximum.reduceat(right, heads)
    extents = zip(lefts.tolist(), rights.tolist(), cell[heads].tolist(), strict=True)
    lines = [
        Line(sheet, runs[bounds[i] : bounds[i + 1]], low, high, cells[at] if at >= 0 else None)
        for i, (low, high, at) in enumerate(extents)
    ]
    return _close_gaps(lines)


def _close_gaps(lines: list[Line]) -> list[Line]:
    """Rejoins what only a bullet's tab, the layout of code or justification had parted."""
    starts = sorted(line.left for line in lines)
    gaps = [0.0, *(b.left - a.right for a, b in pairwise(lines)), 0.0]
    groups: list[list[Line]] = [[lines[0]]]
    for position, line in enumerate(lines[1:], 1):
        before, gap = lines[position - 1], gaps[position]
        em = max(line.size, before.size)
        if gap < 0 or abs(line.baseline - before.baseline) > 0.6 * em or line.cell != before.cell:
            groups.append([line])
            continue
        aligned = bisect_right(starts, line.left + 0.3) - bisect_left(starts, line.left - 0.3) > 2
        stretched = min(abs(gap - gaps[position - 1]), abs(gap - gaps[position + 1])) < 0.05
        stretched = stretched and before.text[-1].isalpha() and line.text[0].islower()
        opens_row = position < 2 or abs(lines[position - 2].baseline - before.baseline) > 0.6 * em
        if (
            (not aligned and (gap < _WIDE * em or stretched))
            or (line.cell is not None)
            or (before.code and Style.CODE in line.runs[0].styles and line.code)
            or (opens_row and gap < 5 * em and is_label(before.text, line.text))
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_joined(group) for group in groups]


def _joined(group: list[Line]) -> Line:
    first = group[0]
    if len(group) == 1:
        return first
    runs = [run for line in group for run in line.runs]
    return Line(first.sheet, runs, first.left, group[-1].right, first.cell)
