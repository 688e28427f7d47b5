"""Edits to a text file, as `patch` and `git apply` take them.

The edits say which lines differ. difflib would have to find that out, in quadratic time.
"""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from termdesk.export.fixes.changes import Edit, edited
from termdesk.export.fixes.source import Source

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTEXT = 3


@dataclass
class _Rows:
    first: int
    stop: int
    edits: list[Edit]


def diff(source: Source, edits: Sequence[Edit]) -> Iterator[str]:
    """The edits are in order."""
    mark = "\ufeff" * source.content.startswith(codecs.BOM_UTF8)
    lines = _LINE.findall(mark + source.text)
    starts = list(accumulate(map(len, lines), initial=-len(mark)))
    name = source.path.as_posix() + "\t" * (" " in str(source.path))  # The tab ends such a name.
    yield f"--- {name}\n+++ {name}\n"
    shift = 0
    for hunk in _hunks(edits, starts[:-1]):
        first = done = max(hunk[0].first - _CONTEXT, 0)
        stop = min(hunk[-1].stop + _CONTEXT, len(lines))
        body: list[str] = []
        for rows in hunk:
            old = lines[rows.first : rows.stop]
            new = _LINE.findall(edited("".join(old), rows.edits, starts[rows.first]))
            body += [
                *_marked(" ", lines[done : rows.first]),
                *_marked("-", old),
                *_marked("+", new),
            ]
            done = rows.stop
        body += _marked(" ", lines[done:stop])
        length = sum(line[0] != "-" for line in body)
        yield f"@@ -{first + 1},{stop - first} +{first + 1 + shift},{length} @@\n"
        yield from body
        shift += length - (stop - first)


def _hunks(edits: Sequence[Edit], starts: list[int]) -> list[list[_Rows]]:
    hunks: list[list[_Rows]] = []
    for edit in edits:
        first, stop = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end)
        if not hunks or first > hunks[-1][-1].stop + 2 * _CONTEXT:
            hunks.append([])
        if not hunks[-1] or first > hunks[-1][-1].stop:
            hunks[-1].append(_Rows(first, stop, []))
        hunks[-1][-1].stop = stop
        hunks[-1][-1].edits.append(edit)
    return hunks


def _marked(sign: str, lines: list[str]) -> list[str]:
    unended = "\n\\ No newline at end of file\n"
    return [sign + line + unended * (line[-1] != "\n") for line in lines]
