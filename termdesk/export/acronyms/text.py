"""The table of acronyms for a terminal."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export.acronyms import HEADER
from termdesk.export.acronyms.cells import cells
from termdesk.export.plain import text_lines

_WIDEST = 60  # One long cell pushes only its own line out.


def render(rows: Sequence[AcronymRow]) -> bytes:
    if not rows:
        return text_lines(["No acronyms found."])
    table = [HEADER, *map(cells, rows)]
    a, b, c = (min(max(len(line[column]) for line in table), _WIDEST) for column in range(3))
    return text_lines(
        f"{short:{a}}  {long:{b}}  {count:>{c}}  {where}" for short, long, count, where in table
    )
