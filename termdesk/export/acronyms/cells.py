"""The table's cells, for the formats that people read."""

from termdesk.domain.acronym import AcronymRow
from termdesk.export import UNDEFINED


def cells(row: AcronymRow) -> tuple[str, str, str, str]:
    return row.short, row.long or UNDEFINED, str(row.count or ""), row.where
