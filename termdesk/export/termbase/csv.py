"""A term list as CSV."""

from collections.abc import Sequence

from termdesk.domain.termbase import Concept
from termdesk.export.spreadsheet import as_csv
from termdesk.export.termbase.table import sheet


def render(concepts: Sequence[Concept]) -> bytes:
    return as_csv(sheet(concepts))
