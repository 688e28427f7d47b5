"""The table as a sheet. An undefined acronym's long form is left empty, to be filled in."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export.acronyms import HEADER, TITLE
from termdesk.export.spreadsheet import Sheet


def sheet(rows: Sequence[AcronymRow]) -> Sheet:
    return Sheet(TITLE, HEADER, [(row.short, row.long, row.count, row.where) for row in rows])
