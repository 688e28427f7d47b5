"""Takes off running heads and feet, and reads the page numbers in them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from termdesk.readers.pdf import wording
from termdesk.readers.pdf.layout import Line, Sheet, row_text, rows
from termdesk.readers.pdf.numbering import Series, series_of

_HEAD, _FOOT = 0.16, 0.8  # As fractions of the sheet's height.
_DEEPEST = 4  # Rows.
_NUMBER = r"((?:[A-Z]{1,3}[-–]|\d{1,2}[-–])?\d{1,5}|[ivxlc]{1,7}|[IVXLC]{1,7})"
_ALONE = re.compile(rf"[-–—\[(|\s]*(?:(?i:page)\s+)?{_NUMBER}(?:\s*(?:of|/)\s*\d+)?[-–—\])|\s]*")
_AMONG_WORDS = (
    re.compile(rf"\b(?i:page)\s+{_NUMBER}\b"),
    re.compile(rf"^{_NUMBER}\s"),
    re.compile(rf"\s{_NUMBER}$"),
)
_CONTINUED = re.compile(r"\(?continue[sd] (?:on next|from previous) page\)?", re.IGNORECASE)
_VARYING = re.compile(r"[\d\W]+")


@dataclass(slots=True, eq=False)
class _Row:
    sheet: Sheet
    lines: list[Line]
    slot: tuple[bool, int]  # Whether it is at the head, and how far from that edge.
    words: str
    numbers: dict[Series, bool]  # True where the number stands by itself.
    apart: bool  # White space lies between it and the text.
    only: bool  # The sheet has nothing further in.


def strip_furniture(sheets: list[Sheet], body_size: float) -> dict[int, Series]:
    """Returns the numbering that each sheet was seen to follow."""
    edges = [edge for sheet in sheets for edge in _edges(sheet, body_size)]
    every = [row for edge in edges for row in edge]
    printed, found = _numbered(every)
    repeated = _repeated(every, sum(bool(sheet.lines) for sheet in sheets))
    slots = Counter(row.slot for row in every)
    taken = Counter(row.slot for row in found | repeated.keys())
    reserved = {slot for slot, count in taken.items() if count >= slots[slot] / 2}
    # A heading such as "Example" also repeats, but in a place where other sheets have text.
    found |= {row for row, unbroken in repeated.items() if unbroken or row.slot in reserved}
    fewest = max(2, len(sheets) / 10)
    # A head that names a one-page section is known only by the place that it shares.
    found |= {
        row for row in every if row.apart and row.slot in reserved and taken[row.slot] > fewest
    }
    for edge in edges:
        for outer, row in pairwise(edge):
            if outer not in found and taken[row.slot] < len(sheets) / 2 and not row.numbers:
                found.discard(row)
        depth = max((i + 1 for i, row in enumerate(edge) if row in found and row.apart), default=0)
        gone = {
            line
            for i, row in enumerate(edge)
            if (row in found and (i < depth or any(row.numbers.values())))
            for line in row.lines
        }
        if gone:
            edge[0].sheet.lines = [line for line in edge[0].sheet.lines if line not in gone]
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if not _CONTINUED.fullmatch(line.text)]
    return printed


def _edges(sheet: Sheet, body_size: float) -> list[list[_Row]]:
    """The rows at the head and those at the foot, from the outside in."""
    downwards = rows(sheet.lines)
    edges = []
    for at_head, ordered in ((True, downwards), (False, downwards[::-1])):
        edge = []
        for depth, row in enumerate(ordered[:_DEEPEST]):
            line, text = row[0], row_text(row)
            height = line.baseline / sheet.height
            if height > _HEAD if at_head else height < _FOOT:
                break
            is_title = min(part.size for part in row) > 1.25 * body_size and not text.isdigit()
            if is_title and at_head and height > _HEAD / 2:
                break
            if is_title or line.is_raised(line.runs[0]):
                continue
            only = depth + 1 == len(ordered)
            apart = only or abs(ordered[depth + 1][0].baseline - line.baseline) > 1.7 * line.size
            distance = line.baseline if at_head else sheet.height - line.baseline
            words = _VARYING.sub("", text).lower()
            numbers = _numbers(row, sheet.number)
            edge.append(
                _Row(sheet, row, (at_head, round(distance / 3)), words, numbers, apart, only)
            )
        edges.append(edge)
    return edges


def _numbers(row: list[Line], sheet: int) -> dict[Series, bool]:
    found: dict[Series, bool] = {}
    for line in row:
        if line.code and not line.text.isdigit():
            continue
        alone = _ALONE.fullmatch(line.text)
        for match in [alone] if alone else [pattern.search(line.text) for pattern in _AMONG_WORDS]:
            if match and (series := series_of(match[1], sheet)):
                found[series] = line.cell is None and (bool(alone) or "age " in match[0])
    return found


def _numbered(every: list[_Row]) -> tuple[dict[int, Series], set[_Row]]:
    """A page number keeps step with those of nearby sheets, or stands alone at the very edge."""
    followers: defaultdict[Series, set[int]] = defaultdict(set)
    in_slot: Counter[tuple[Series, tuple[bool, int]]] = Counter()
    for row in every:
        for series, alone in row.numbers.items():
            if row.apart or alone:
                followers[series].add(row.sheet.number)
                in_slot[series, row.slot] += 1
    best: dict[int, tuple[tuple[int, bool], Series, _Row]] = {}
    for row in every:
        sheet = row.sheet.number
        for series, alone in row.numbers.items():
            near = sum(sheet + step in followers[series] for step in range(-4, 5))
            if alone:
                believed = near > 1 or (row.apart and _is_lone_folio(row))
            else:
                believed = row.apart and near > 1 and in_slot[series, row.slot] > 2
                believed = believed and not row.only and not _is_sentence(row)
            rank = (near, alone)
            if believed and (sheet not in best or rank > best[sheet][0]):
                best[sheet] = rank, series, row
    printed = {sheet: series for sheet, (_, series, _) in best.items()}
    found = {row for _, _, row in best.values()}
    # The head of a blank page, or of a picture, has nothing under it.
    found |= {
        row
        for row in every
        if row.only and any(in_slot[series, row.slot] > 2 for series in row.numbers) and printed
    }
    return printed, found


def _is_lone_folio(row: _Row) -> bool:
    line = row.lines[0]
    if len(row.lines) > 1 or line.text.isupper() or not _ALONE.fullmatch(line.text):
        return False
    baselines = [other.baseline for other in row.sheet.lines]
    return line.baseline == (min(baselines) if row.slot[0] else max(baselines))


def _is_sentence(row: _Row) -> bool:
    text = row.lines[-1].text
    return wording.ends_sentence(text) and text[-1] == "."


def _repeated(every: list[_Row], sheet_count: int) -> dict[_Row, bool]:
    """Rows that recur in one place. True for those that nearly every nearby sheet has."""
    alike: defaultdict[tuple[str, bool], list[_Row]] = defaultdict(list)
    for row in every:
        if row.words and not wording.CAPTION.match(row.lines[0].text):
            alike[row.words, row.slot[0]].append(row)
    found = {}
    for group in alike.values():
        places = Counter(row.slot[1] for row in group if not row.only)
        numbers = {row.sheet.number for row in group}
        for row in group:
            count = sum(places[row.slot[1] + step] for step in (-1, 0, 1))
            near = sum(row.sheet.number + step in numbers for step in range(-4, 5))
            if row.lines[0].cell or row.lines[0].code:  # Perhaps a table's header, or a listing.
                believed = count > max(3, 0.8 * sheet_count)
            elif _is_sentence(row) and row.slot[0]:
                believed = count > max(3, 0.4 * sheet_count)
            else:
                believed = (count > 2 and near > 2) or (count == 2 and sheet_count < 5)
            if believed:
                found[row] = near > 6
    return found
