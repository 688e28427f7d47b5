"""An index for a terminal."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export import STAMP
from termdesk.export.index.punctuation import punctuated
from termdesk.export.plain import text_lines


def render(index: Index, documents: Sequence[Document]) -> bytes:
    lines = [f"Index ({STAMP})"]
    for group in punctuated(index):
        lines.append("")
        lines += (
            "  " * level + "".join(run.text for run in runs) for level, runs, _ in group.lines
        )
    return text_lines(lines)
