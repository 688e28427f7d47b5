"""The table of acronyms as a web page."""

from collections.abc import Sequence

from termdesk.domain.acronym import AcronymRow
from termdesk.export import UNDEFINED
from termdesk.export.acronyms import HEADER, TITLE
from termdesk.export.html import page


def render(rows: Sequence[AcronymRow]) -> bytes:
    return page("acronyms.html", title=TITLE, header=HEADER, rows=rows, undefined=UNDEFINED)
