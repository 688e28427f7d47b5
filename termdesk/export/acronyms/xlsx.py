"""The table of acronyms as an Excel workbook."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export.acronyms.sheet import sheet
from termdesk.export.spreadsheet import as_xlsx


def render(rows: Sequence[AcronymRow]) -> bytes:
    return as_xlsx(sheet(rows))
