"""Tables as CSV and as Excel workbooks, in which a document's words stay text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from termdesk.export import STAMP
from termdesk.export.archive import undated
from termdesk.export.xml import clean

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NARROWEST, _WIDEST = 10, 70
_LINE, _TALLEST = 15, 400  # Points.
_NO_DATE = datetime(2000, 1, 1)


class Sheet(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def as_csv(sheet: Sheet) -> bytes:
    """With the BOM that Excel needs. An apostrophe stops a cell from running as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (sheet.header, *sheet.rows))
    return text.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(*sheets: Sheet) -> bytes:
    return packed(workbook(sheets))


def workbook(sheets: Iterable[Sheet]) -> Workbook:
    """Each sheet has a frozen header, filters, and widths and heights that suit its text."""
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.description = None, STAMP
    book.properties.created = book.properties.modified = _NO_DATE
    for sheet in sheets:
        _fill(book.create_sheet(sheet.name), sheet)
    return book


def fit_rows(page: Worksheet) -> None:
    """Spreadsheet programs do not all fit a row to its wrapped text when they open a file."""
    letters = map(get_column_letter, range(1, page.max_column + 1))
    widths = [page.column_dimensions[letter].width for letter in letters]
    for number, row in enumerate(page.values, 1):
        lines = max(map(_lines, row, widths))
        page.row_dimensions[number].height = min(_LINE * lines + 3, _TALLEST)


def packed(book: Workbook) -> bytes:
    content = io.BytesIO()
    ExcelWriter(book, ZipFile(content, "w", ZIP_DEFLATED)).save()  # Workbook.save adds the time.
    return undated(content)


def _lines(value: object, width: float) -> int:
    return sum(1 + int(1.15 * len(line) / width) for line in str(value or "").split("\n"))


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _fill(page: Worksheet, sheet: Sheet) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate((sheet.header, *sheet.rows), 1):
        for column, value in enumerate(values, 1):
            cell = page.cell(row, column, clean(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    for column, title in enumerate(page[1]):
        title.font, title.fill = Font(bold=True), PatternFill("solid", fgColor="E3E8EF")
        longest = max((len(str(row[column] or "")) for row in sheet.rows), default=0)
        width = max(longest + 2, len(sheet.header[column]) + 5, _NARROWEST)
        page.column_dimensions[get_column_letter(column + 1)].width = min(width, _WIDEST)
    page.freeze_panes, page.auto_filter.ref = "A2", page.dimensions
    fit_rows(page)
