"""Gathers a sheet's words into lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium

from termdesk.domain.document import Style
from termdesk.readers.pdf.glyphs import SMALLEST_TYPE, Floats, Words
from termdesk.readers.pdf.grids import ruled_cells
from termdesk.readers.pdf.layout import Frame, Line, Run
from termdesk.readers.pdf.wording import is_label

# Gaps, in ems.
_SPACE = 0.17
_TAB = 0.9  # Parts cells if other lines start at the same place.
_WIDE = 2.2  # Parts them in any case.
_NUMBER_THEN_WORD = re.compile(r"(?:[\d.]+|[ivx]+|[a-z])[.)] [A-Z]")
_STRAY = re.compile(r"[\x00-\x1f\u0300-\u036f]+")  # Loose accents, and parts of tall brackets.


def gather_lines(
    words: Words, sheet: int, turn: int, upright: pdfium.PdfMatrix, page: Frame, rules: list[Frame]
) -> list[Line]:
    """The lines that run in one direction. `upright` maps the page's own space to `page`."""
    a, b, c, d, e, f = upright.get()
    x, y = words.origin.T
    left, baseline = a * x + c * y + e, b * x + d * y + f
    box = words.last_box
    right = np.maximum(a * box[:, 0] + c * box[:, 1], a * box[:, 2] + c * box[:, 3]) + e
    shown = (right > 0) & (left < page.right) & (baseline > 0) & (baseline < page.bottom + 1)
    kept = np.flatnonzero((words.turn == turn) & (words.size >= SMALLEST_TYPE) & shown)
    if not len(kept):
        return []
    left, right, baseline = left[kept], right[kept], baseline[kept]
    start, end, size, face = words.start[kept], words.end[kept], words.size[kept], words.face[kept]

    text = words.text.replace("\0", " ").replace("\u200b", " ")
    for word in _before_underscores(rules, left, right, baseline, size):
        if start[word + 1] - end[word] == 1:
            text = f"{text[: end[word]]}_{text[end[word] + 1 :]}"
            end[word], right[word] = start[word + 1], left[word + 1]

    cells = ruled_cells(rules, page.bottom)
    cell = np.full(len(kept), -1)
    middle, level = (left + right) / 2, baseline - size / 4
    for number, frame in enumerate(cells):
        across = (frame.left < middle) & (middle < frame.right)
        cell[across & (frame.top < level) & (level < frame.bottom)] = number

    em = np.maximum(size[1:], size[:-1])
    gap, drop = (left[1:] - right[:-1]) / em, np.diff(baseline) / em
    drop_cap = (end - start == 1)[:-1] & (size[:-1] > 2 * size[1:]) & (drop < 0) & (drop > -1)
    maths, code = (
        np.array([style in styles for styles in words.faces])[face]
        for style in (Style.MATHS, Style.CODE)
    )
    # Fractions and large operators stand well off the baseline of their sentence.
    formula = (maths[1:] | maths[:-1]) & ~(code[1:] | code[:-1]) & (gap > -0.5)
    moved = (np.abs(drop) > np.where(formula, 1.3, 0.6)) & ~drop_cap
    new_line = moved | (gap < -1.5) | (gap > _TAB) | (np.diff(cell) != 0)
    blanks = start[1:] - end[:-1]
    # PDFium invents a line break, two characters long, around a superscript.
    spaced = (gap > _SPACE) | ((blanks == 1) & (gap > 0.03))
    # A long number can use up the tab after it.
    for word in np.flatnonzero(np.r_[True, new_line][:-1] & ~spaced).tolist():
        if _NUMBER_THEN_WORD.fullmatch(text[start[word] : end[word]] + " " + text[start[word + 1]]):
            spaced[word] = True
    restyled = (np.diff(face) != 0) | (np.diff(size) != 0) | (np.abs(drop) > 0.1)
    new_run = new_line | restyled | (blanks != spaced) | (np.diff(kept) > 1)

    first = np.flatnonzero(np.r_[True, new_run])
    last = np.r_[first[1:], len(kept)] - 1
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
    lines = [line for line in lines if not _STRAY.fullmatch(line.text)]
    return _close_gaps(lines) if lines else []


def _before_underscores(
    rules: list[Frame], left: Floats, right: Floats, baseline: Floats, size: Floats
) -> Iterator[int]:
    """TeX draws an underscore as a short rule, where PDFium sees a space."""
    for rule in rules:
        if rule.bottom - rule.top < 1 and rule.right - rule.left < 10:
            near = np.maximum(abs(right[:-1] - rule.left), abs(left[1:] - rule.right))
            near = np.maximum(near, abs(baseline[1:] - rule.bottom))
            yield from np.flatnonzero(near < 0.15 * size[1:]).tolist()


def _close_gaps(lines: list[Line]) -> list[Line]:
    """Rejoins what only a bullet's tab, the layout of code or justification had parted."""
    starts = sorted(line.left for line in lines)
    rows = [[lines[0]]]
    for before, line in pairwise(lines):
        level = abs(line.baseline - before.baseline) < 0.6 * max(line.size, before.size)
        if level and line.left > before.right and line.cell == before.cell:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_joined(group) for row in rows for group in _groups(row, starts)]


def _groups(row: list[Line], starts: list[float]) -> list[list[Line]]:
    if len(row) == 1 or row[0].cell or all(line.code for line in row):
        return [row]
    gaps = [(b.left - a.right) / max(a.size, b.size) for a, b in pairwise(row)]
    aligned = [
        bisect_right(starts, b.left + 0.3) - bisect_left(starts, b.left - 0.3) > 2 for b in row[1:]
    ]
    # Justification stretches every space of a line alike.
    stretched = len(gaps) > 1 and not all(aligned) and _are_alike(gaps)
    labelled = gaps[0] < 5 and is_label(row[0].text, row[1].text)
    parted = [
        (lined_up or gap > _WIDE) and not stretched
        for gap, lined_up in zip(gaps, aligned, strict=True)
    ]
    tabular = sum(parted[labelled:]) > 1
    groups = [[row[0]]]
    for position, (before, line) in enumerate(pairwise(row)):
        belongs = (labelled and not position) or (before.code and line.code)
        if belongs or not (parted[position] or tabular):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _are_alike(gaps: list[float]) -> bool:
    middle = sorted(gaps)[len(gaps) // 2]
    return sum(abs(gap - middle) < 0.03 for gap in gaps) > max(1, 0.6 * len(gaps))


def _joined(group: list[Line]) -> Line:
    first = group[0]
    if len(group) == 1:
        return first
    runs = [run for line in group for run in line.runs]
    return Line(first.sheet, runs, first.left, group[-1].right, first.cell)
