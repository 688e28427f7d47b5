"""Puts a sheet's lines in reading order."""

from collections import Counter
from collections.abc import Iterator

from termdesk.readers.pdf.layout import Line, rows

_MOST_COLUMNS = 6
_NARROWEST_COLUMN = 10  # In ems.


def columns(lines: list[Line], depth: int = _MOST_COLUMNS) -> Iterator[list[Line]]:
    """Each column, and each stretch that spans several, as a reader would come to it."""
    if not lines:
        return
    gutters = _possible_gutters(lines) if depth else []
    by_row = rows(lines) if gutters else []
    choices = (_parted(by_row, gutter) for gutter in gutters)
    in_columns, regions = max(choices, key=lambda choice: choice[0], default=(0, []))
    if in_columns:
        for region in filter(None, regions):
            yield from columns(sorted(region, key=_drawn), depth - 1)
        return
    yield _in_order(lines)


def _possible_gutters(lines: list[Line]) -> list[float]:
    edge = min(line.left for line in lines)
    starts = Counter(
        int(line.left)
        for line in lines
        if line.left > edge + _NARROWEST_COLUMN * line.size and _is_prose(line)
    )
    return sorted(left - 2.5 for left, _ in starts.most_common(2 * _MOST_COLUMNS))


def _is_prose(line: Line) -> bool:
    return len(line.text) > 18 and not line.code and line.cell is None


def _parted(by_row: list[list[Line]], gutter: float) -> tuple[int, list[list[Line]]]:
    """How many lines the gutter parts, and the regions above, beside and below it."""
    bands: list[list[Line]] = [[]]
    cells = {line.cell for row in by_row for line in row if line.cell}
    ruled_across = {cell.top for cell in cells if cell.left < gutter - 5}
    ruled_across &= {cell.top for cell in cells if cell.right > gutter + 5}
    for row in by_row:
        if any(
            line.left < gutter < line.right or (line.cell and line.cell.top in ruled_across)
            for line in row
        ):
            bands += [row, []]
        else:
            bands[-1] += row
    regions: list[list[Line]] = [[]]
    count = 0
    for band in bands:
        left = [line for line in band if line.left < gutter]
        right = [line for line in band if line.left >= gutter]
        if _are_columns(left, right, gutter):
            regions += [left, right, []]
            count += len(band)
        else:
            regions[-1] += band
    return count, regions


def _drawn(line: Line) -> int:
    return line.runs[0].start


def _are_columns(left: list[Line], right: list[Line], gutter: float) -> bool:
    """Running text fills its column, as the cells of a table do not."""
    if len(left) < 3 or not right or right[0].baseline > left[-1].baseline:
        return False
    if min(line.left for line in right) > gutter + 4 * right[0].size:
        return False
    width = gutter - min(line.left for line in left)
    full = sum(_is_prose(line) and line.right - line.left > 0.6 * width for line in left)
    wide = sum(_is_prose(line) and line.right - line.left > 0.4 * width for line in right)
    return full >= max(2, min(8, 0.4 * len(left))) and wide >= min(8, 0.4 * len(right))


def _in_order(lines: list[Line]) -> list[Line]:
    """The order of drawing keeps cells and sidebars whole, so it holds until it jumps."""
    for row in rows(lines):
        for line in row:
            line.in_row = len(row) > 1
    passages = [[lines[0]]]
    for line in lines[1:]:
        before = passages[-1][-1]
        drop = (line.baseline - before.baseline) / line.size
        backwards = drop < 0.4 and line.right < before.left
        if drop > 3 or backwards or (drop < -0.4 and line.left < before.right):
            passages.append([line])
        else:
            passages[-1].append(line)
    passages.sort(key=lambda passage: (round(passage[0].baseline), passage[0].left))
    return _by_cell([line for passage in passages for line in passage])


def _by_cell(lines: list[Line]) -> list[Line]:
    """Brings together the lines of each ruled cell, and sorts each table row by row."""
    ordered: list[Line] = []
    table: list[Line] = []
    for line in (*lines, None):
        if line and line.cell:
            table.append(line)
            continue
        ordered += sorted(table, key=_place_in_table)
        table = []
        if line:
            ordered.append(line)
    return ordered


def _place_in_table(line: Line) -> tuple[float, ...]:
    return (line.cell.top, line.cell.left, round(line.baseline)) if line.cell else ()
