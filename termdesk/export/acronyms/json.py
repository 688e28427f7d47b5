"""The acronyms as JSON: one item for each definition, and for each acronym that has none."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export.plain import json_rows


def render(rows: Sequence[AcronymRow]) -> bytes:
    items = [
        {
            "short": short,
            "long": long,
            "path": str(place.path),
            "line": place.line,
            "column": place.column,
            "page": place.page,
            "count": row.count,
        }
        for row in rows
        for short, long, place in row.spellings
    ]
    return json_rows("acronyms", items)
