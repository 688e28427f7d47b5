"""Term lists in an Excel workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import openpyxl
from openpyxl.utils import column_index_from_string

from termdesk.domain.errors import FileError
from termdesk.domain.termbase import Concept
from termdesk.readers import limits
from termdesk.readers.termbases import check_size
from termdesk.readers.termbases.table import Table, UnlabelledError, tidy

_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')
_MOST_COLUMNS = 200
_FEWEST_TERMS = 3
_LONGEST_NAME = 4  # Words.


def read(path: Path) -> list[Concept]:
    try:
        with warnings.catch_warnings(action="ignore"):  # About formatting that openpyxl drops.
            sheets = [table for table in _sheets(path) if table.filled]
    except (FileError, PermissionError):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise FileError(
            path, "is damaged, has a password or is not an Excel workbook; save it again as XLSX"
        ) from None
    concepts, unlabelled = [], []
    for table in sheets:
        try:
            if table.header is not None or len(sheets) == 1 or not _is_cover(table):
                concepts += table.concepts()
        except UnlabelledError as error:
            if _pairs_names(table):
                raise
            unlabelled.append(error)  # A cover or a list of changes, if other sheets have terms.
    if unlabelled and not concepts:
        raise unlabelled[0]
    return concepts


def _sheets(path: Path) -> Iterator[Table]:
    with ZipFile(path) as package:
        markup = (part for part in package.infolist() if "/media/" not in part.filename)
        if sum(part.file_size for part in markup) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise FileError(path, f"is over the limit of {limit} MB when unpacked")
    filled = 0
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Some programs misstate them.
            rows: list[list[str]] = []
            for values in sheet.iter_rows(values_only=True):
                cells = ["" if x is None else tidy(str(x)) for x in values[:_MOST_COLUMNS]]
                rows.append(cells if any(cells) else [])
                filled += bool(rows[-1])
                check_size(path, max(filled, len(rows) // 3))  # Excel has a million rows.
            with ZipFile(path) as package:  # A sheet that is read row by row hides its merges.
                member = sheet._worksheet_path  # type: ignore[attr-defined]
                _fill_merged(rows, package.read(member))
            yield Table(path, rows, sheet.title)


def _fill_merged(rows: list[list[str]], markup: bytes) -> None:
    """A cell that is merged down the sheet speaks for each of its rows."""
    done: dict[int, int] = {}
    merges = ((int(top), column, int(end)) for column, top, end in _MERGED_DOWN.findall(markup))
    for top, letters, end in sorted(merges):
        column = column_index_from_string(letters.decode()) - 1
        if top > done.get(column, 0) and top <= len(rows) and column < len(rows[top - 1]):
            done[column] = end
            for row in filter(None, rows[top:end]):
                row += [""] * (column + 1 - len(row))
                row[column] = rows[top - 1][column]


def _is_cover(table: Table) -> bool:
    """A line or two, or a sheet of instructions."""
    lines = [row[0] for row in table.filled if len(row) == 1]
    brief = len(lines) == len(table.filled) < _FEWEST_TERMS and not table.forbids_all
    return brief or any(len(line.split()) > 2 * _LONGEST_NAME for line in lines)


def _pairs_names(table: Table) -> bool:
    """Two columns of short wordings, which must not be passed over in silence."""
    return all(
        len(row) == 2
        and all(len(x.split()) <= _LONGEST_NAME and not any(map(str.isdigit, x)) for x in row)
        for row in table.filled
    )
