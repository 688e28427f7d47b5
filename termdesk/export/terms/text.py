"""Terms as a table for a terminal."""

from collections.abc import Sequence

from termdesk.domain.term import ListedTerm
from termdesk.export.plain import text_lines


def render(listed: Sequence[ListedTerm], reasons: Sequence[str]) -> bytes:
    rows = (
        f"{row.score:5.2f}  {row.term.name:30}  {'' if row.selected else 'not selected; '}{reason}"
        for row, reason in zip(listed, reasons, strict=True)
    )
    return text_lines([f"Score  {'Term':30}  Why", *rows] if listed else ["No terms found."])
