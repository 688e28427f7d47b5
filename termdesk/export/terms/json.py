"""Terms as JSON."""

from collections.abc import Sequence

from termdesk.domain.term import ListedTerm
from termdesk.export.plain import json_rows


def render(listed: Sequence[ListedTerm], reasons: Sequence[str]) -> bytes:
    rows = [
        {
            "term": row.term.name,
            "forms": row.term.forms,
            "count": row.term.count,
            "score": row.score,
            "selected": row.selected,
            "why": reason,
        }
        for row, reason in zip(listed, reasons, strict=True)
    ]
    return json_rows("terms", rows)
