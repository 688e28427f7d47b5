"""A glossary as JSON."""

from collections.abc import Sequence

from termdesk.domain.glossary import GlossaryEntry
from termdesk.export.plain import json_rows


def render(entries: Sequence[GlossaryEntry]) -> bytes:
    return json_rows("entries", [{"term": e.term, "definition": e.definition} for e in entries])
