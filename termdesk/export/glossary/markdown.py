"""A glossary as Markdown."""

from collections.abc import Sequence
from itertools import groupby

from termdesk.domain.glossary import GlossaryEntry
from termdesk.export import UNDEFINED
from termdesk.export.markdown import HEADER, escaped


def render(entries: Sequence[GlossaryEntry]) -> bytes:
    lines = [HEADER, "", "# Glossary"]
    for letter, group in groupby(entries, lambda entry: entry.letter):
        lines += ["", f"## {letter}"]
        for entry in group:
            meaning = escaped(entry.definition) if entry.definition else f"*{UNDEFINED}*"
            lines += ["", f"**{escaped(entry.term)}**: {meaning}"]
    return "\n".join([*lines, ""]).encode(errors="replace")
