"""The table of acronyms as Markdown."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export import markdown
from termdesk.export.acronyms import HEADER, TITLE
from termdesk.export.acronyms.cells import cells
from termdesk.export.plain import text_lines


def render(rows: Sequence[AcronymRow]) -> bytes:
    header, *body = (
        f"| {' | '.join(map(markdown.escaped, line))} |" for line in (HEADER, *map(cells, rows))
    )
    return text_lines([markdown.HEADER, "", f"# {TITLE}", "", header, "|---|---|--:|---|", *body])
