"""A term list as an Excel workbook."""

from collections.abc import Sequence

from termdesk.domain.termbase import Concept
from termdesk.export.spreadsheet import as_xlsx
from termdesk.export.termbase.table import sheet


def render(concepts: Sequence[Concept]) -> bytes:
    return as_xlsx(sheet(concepts))
