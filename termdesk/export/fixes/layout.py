"""Keeps underlines and ruled tables in line with words that have grown or shrunk."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from docutils.utils import column_width

from termdesk.export.fixes.changes import Edit, Refusal, edited
from termdesk.export.fixes.source import Markup, Source

_NO_ROOM = "the new words do not fit the table's column"
_RULE = re.compile(r"\s*([!-/:-@\[-`{-~])\1+\s*")
_GRID_BORDER = re.compile(r"\s*\+[-=+]+\+\s*")
_SIMPLE_BORDER = re.compile(r"\s*=+(?: +=+)+\s*")


def repairs(source: Source, edits: Sequence[Edit]) -> Iterator[Edit | Refusal]:
    """More edits, to underlines and padding; and edits that must not be made."""
    if source.markup not in (Markup.RST, Markup.ASCIIDOC):
        return
    lines = list(source.lines())
    starts = [start for start, _ in lines]
    tables = _column_ends([line for _, line in lines]) if source.markup is Markup.RST else {}
    for row, group in groupby(edits, lambda edit: bisect_right(starts, edit.start) - 1):
        if row in tables:
            yield from _padding(*lines[row], tables[row], list(group))
        else:
            yield from _underlines(lines, row, list(group), source.markup)


def _underlines(
    lines: list[tuple[int, str]], row: int, edits: list[Edit], markup: Markup
) -> Iterator[Edit]:
    """AsciiDoc wants one as long as its title, and reStructuredText one at least as long."""
    start, title = lines[row]
    if row + 1 == len(lines) or not (rule := _RULE.fullmatch(under := lines[row + 1][1])):
        return
    length = len(under.rstrip())
    old, new = (column_width(text.rstrip()) for text in (title, edited(title, edits, start)))
    if markup is Markup.ASCIIDOC:
        is_alone = not (row and lines[row - 1][1][:1].isalnum())
        is_title = is_alone and abs(old - length) <= 1 and title[0].isalnum()
        growth = new - old if is_title and rule[1] in "=-~^+" else 0
    else:
        growth = max(new - length, 0) if length >= old else 0
    ruled = [row - 1, row + 1] if row and lines[row - 1][1] == under else [row + 1]
    for end in (lines[number][0] + length for number in ruled if growth):
        yield Edit(end + min(growth, 0), end, rule[1] * growth)


def _column_ends(lines: list[str]) -> dict[int, list[int]]:
    """For each line of a table, the columns at which its cells may end."""
    tables: dict[int, list[int]] = {}
    row = 0
    while row < len(lines):
        first, row = row, row + 1
        if _GRID_BORDER.fullmatch(lines[first]):
            while row < len(lines) and lines[row].lstrip()[:1] in ("+", "|"):
                row += 1
            borders = filter(_GRID_BORDER.fullmatch, lines[first:row])
            ends = {corner.start() for line in borders for corner in re.finditer(r"\+", line)}
        elif _SIMPLE_BORDER.fullmatch(lines[first]):
            while row + 1 < len(lines) and (
                lines[row + 1].strip() or not _SIMPLE_BORDER.fullmatch(lines[row])
            ):
                row += 1
            row += 1
            # The last column may run over.
            ends = {rule.end() for rule in re.finditer("=+(?= +=)", lines[first])}
        else:
            continue
        tables |= dict.fromkeys(range(first, row), sorted(ends))
    return tables


def _padding(start: int, line: str, ends: list[int], edits: list[Edit]) -> Iterator[Edit | Refusal]:
    if "\t" in line or column_width(line) != len(line) or edits[-1].end > start + len(line):
        yield from (Refusal(edit, _NO_ROOM) for edit in edits)
        return
    is_grid = line.lstrip()[:1] in "+|"
    # A cell that spans columns has words where a border would be.
    ends = [end for end in ends if line[end : end + 1] in (("|", "+") if is_grid else ("", " "))]
    for cell, group in groupby(edits, lambda edit: bisect_right(ends, edit.start - start - 1)):
        inside = list(group)
        growth = sum(column_width(edit.text) - (edit.end - edit.start) for edit in inside)
        if cell == len(ends) or not growth:
            continue
        words_end = len(line[: ends[cell]].rstrip())
        if growth > ends[cell] - words_end:
            yield from (Refusal(edit, _NO_ROOM) for edit in inside)
        elif line[words_end:].strip():
            at = start + words_end
            yield Edit(at, at + max(growth, 0), " " * -growth)
