"""A glossary for a terminal."""

from collections.abc import Sequence

from termdesk.domain.glossary import GlossaryEntry
from termdesk.export import UNDEFINED
from termdesk.export.plain import text_lines


def render(entries: Sequence[GlossaryEntry]) -> bytes:
    return text_lines(f"{entry.term}\n    {entry.definition or UNDEFINED}\n" for entry in entries)
