"""The table of acronyms as CSV."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export.acronyms.sheet import sheet
from termdesk.export.spreadsheet import as_csv


def render(rows: Sequence[AcronymRow]) -> bytes:
    return as_csv(sheet(rows))
