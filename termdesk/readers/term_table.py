"""Reads a list of terms from a table, as a spreadsheet or a text editor saves one."""

import csv
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.readers.sources import LINE_END, read_text

_SEPARATORS = "\t,;|"
_ROWS_ABOVE_HEADER = 30


def read_rows(path: Path, *columns: str) -> list[dict[str, str]]:
    """The rows under the header that names `columns`. With no table, each line is a term."""
    lines = LINE_END.split(read_text(path))
    try:
        return _table(lines, columns) or _bare_list(path, lines, columns)
    except csv.Error as error:
        raise FileError(path, f"is not a readable table: {error}") from None


def _table(lines: list[str], columns: tuple[str, ...]) -> list[dict[str, str]] | None:
    for number, line in enumerate(lines[:_ROWS_ABOVE_HEADER]):
        for separator in _SEPARATORS:
            header = [cell.casefold() for cell in _cells([line], separator)[0]]
            if set(columns) <= set(header):
                body = _cells(lines[number + 1 :], separator)
                rows = (dict(zip(header, cells, strict=False)) for cells in body)
                return [row for row in rows if all(map(row.get, columns))]
    return None


def _cells(lines: list[str], separator: str) -> list[list[str]]:
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True))
    except csv.Error:  # A stray quote, which must not swallow the rows after it.
        rows = [next(csv.reader([line], delimiter=separator)) for line in lines]
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _bare_list(path: Path, lines: list[str], columns: tuple[str, ...]) -> list[dict[str, str]]:
    if (
        columns != ("term",)
        or path.suffix.lower() != ".txt"
        or any("\t" in x.strip() for x in lines)
    ):
        raise FileError(path, f"has no rows under a header that names {', '.join(columns)}")
    return [{"term": line.strip()} for line in lines if line.strip()]
