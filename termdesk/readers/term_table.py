"""Reads a list of terms from a table, as a spreadsheet or a text editor saves one."""

import csv
from functools import partial
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.readers.sources import LINE_END, read_text

SEPARATORS = "\t,;|"
ROWS_ABOVE_HEADER = 30


def read_rows(path: Path, *columns: str) -> list[dict[str, str]]:
    """The rows under the header that names `columns`. With no table, each line is a term."""
    lines = LINE_END.split(read_text(path))
    try:
        return _table(lines, columns) or _bare_list(path, lines, columns)
    except csv.Error as error:
        raise FileError(path, f"is not a readable table: {error}") from None


def _table(lines: list[str], columns: tuple[str, ...]) -> list[dict[str, str]] | None:
    for number, line in enumerate(lines[:ROWS_ABOVE_HEADER]):
        for separator in SEPARATORS:
            header = [cell.casefold() for cell in _cells([line], separator)[0]]
            if set(columns) <= set(header):
                body = _cells(lines[number + 1 :], separator)
                rows = (dict(zip(header, cells, strict=False)) for cells in body)
                return [row for row in rows if all(map(row.get, columns))]
    return None


def _cells(lines: list[str], separator: str) -> list[list[str]]:
    return [[" ".join(cell.split()) for cell in row] for row in split_rows(lines, separator)]


def split_rows(lines: list[str], separator: str) -> list[list[str]]:
    """Raises `csv.Error`. A quoted cell keeps its line breaks."""
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        return list(reader((f"{line.rstrip(' ')}\n" for line in lines), strict=True))
    except csv.Error:  # A stray quote, which must not swallow the rows after it.
        return [next(reader([line])) for line in lines]


def _bare_list(path: Path, lines: list[str], columns: tuple[str, ...]) -> list[dict[str, str]]:
    if (
        columns != ("term",)
        or path.suffix.lower() != ".txt"
        or any("\t" in x.strip() for x in lines)
    ):
        raise FileError(path, f"has no rows under a header that names {', '.join(columns)}")
    return [{"term": line.strip()} for line in lines if line.strip()]
