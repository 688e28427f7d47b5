"""Term lists as text: CSV, tab-separated, or a term a line."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.domain.termbase import Concept
from termdesk.readers.sources import LINE_END, read_text
from termdesk.readers.term_table import SEPARATORS, split_rows
from termdesk.readers.termbases import check_size
from termdesk.readers.termbases.columns import role_of
from termdesk.readers.termbases.table import Table, tidy

_REMARK = re.compile(r"#+ [^\t,;|]*$|\"?sep=.\"?$")
_ARROW = re.compile(r"-->|->|=>|→")
_DASH = re.compile(r": | [-–—=] ")
_SAMPLE = 200  # Lines that show the separator.


def read(path: Path) -> list[Concept]:
    lines = ["" if _REMARK.match(line) else line for line in LINE_END.split(read_text(path))]
    check_size(path, len(lines))
    try:
        return _table(path, lines).concepts()
    except csv.Error as error:
        raise FileError(path, f"is not a readable table: {error}") from None


def _table(path: Path, lines: list[str]) -> Table:
    def table(rows: Sequence[Sequence[str]]) -> Table:
        return Table(path, [list(map(tidy, row)) for row in rows])

    samples = {mark: table(split_rows(lines[:_SAMPLE], mark)) for mark in SEPARATORS}
    separator = max(samples, key=lambda mark: (_headings(samples[mark]), _is_wide(samples[mark])))
    if _headings(samples[separator]) > 1:
        return table(split_rows(lines, separator))
    if _is_wide(arrows := table([_ARROW.split(line, 1) for line in lines[:_SAMPLE]])):
        rows = [_ARROW.split(line, 1) for line in lines]
        return table(rows if _headings(arrows) > 1 else [["Avoid", "Use"], *rows])
    dashed = _is_wide(table([_DASH.split(line, 1) for line in lines[:_SAMPLE]]))
    if dashed and path.suffix.lower() == ".txt" and not _is_wide(samples["\t"]):
        return table([_DASH.split(line, 1) for line in lines])
    if _is_wide(samples[separator]):
        return table(split_rows(lines, separator))
    # One column, whose commas are its own. A spreadsheet may have padded it with empty cells.
    return table(split_rows([line.strip("\t").rstrip(",;") for line in lines], "\t"))


def _headings(table: Table) -> int:
    """Each known heading counts, and so does having more than one column."""
    if table.header is None:
        return 0
    cells = [cell for cell in table.rows[table.header] if cell]
    return sum(role_of(cell) is not None for cell in cells) + (len(cells) > 1)


def _is_wide(table: Table) -> bool:
    rows = [row for row in table.filled if len("".join(row)) > 1]
    return sum(len(row) > 1 for row in rows) > len(rows) / 2
