"""Shares rows out among pages of two columns. Heights are in rows."""

from collections.abc import Iterator, Sequence

from termdesk.export.index.pdf.rows import Row

Column = list[Row]

_BLANK = Row(0, [])


def paged(rows: Sequence[Row], first_height: int, height: int) -> Iterator[tuple[Column, Column]]:
    """At least one page. The columns of the last are made even."""
    start, room = 0, first_height
    while True:
        columns, end = _page(rows, start, room)
        if end == len(rows):
            break
        yield columns
        start, room = end, height
    shortest = min(room, max(5, (len(rows) - start) // 2))
    trials = (_page(rows, start, shorter) for shorter in range(shortest, room + 1))
    yield next(columns for columns, end in trials if end == len(rows))


def _page(rows: Sequence[Row], start: int, height: int) -> tuple[tuple[Column, Column], int]:
    left, middle = _column(rows, start, height)
    right, end = _column(rows, middle, height)
    return (left, right), end


def _column(rows: Sequence[Row], start: int, height: int) -> tuple[Column, int]:
    """Its rows, and the first that it has no room for."""
    column = list(rows[start].reminder) if start < len(rows) else []
    end, best = start, None
    while end < len(rows):
        row = rows[end]
        added = [_BLANK, row] if row.letter and column and not column[-1].letter else [row]
        if len(column) + len(added) > height:
            return (column[: best[0]], best[1]) if best else (column, end)
        column += added
        end += 1
        best = best if row.keep else (len(column), end)
    return column, end
