"""The prose as it is analysed."""

from collections.abc import Sequence

from termdesk.domain.document import BlockKind, Document
from termdesk.export.plain import text_lines


def render(documents: Sequence[Document]) -> bytes:
    blocks = (block for document in documents for block in document.blocks)
    return text_lines(f"{block.text}\n" for block in blocks if block.kind is not BlockKind.CODE)
