"""A glossary as a Word document, in named styles that a publisher can restyle."""

from collections.abc import Sequence
from itertools import groupby

from termdesk.domain.glossary import GlossaryEntry
from termdesk.export import UNDEFINED
from termdesk.export.word import add_paragraph, add_style, new_document, packed
from termdesk.export.xml import clean


def render(entries: Sequence[GlossaryEntry]) -> bytes:
    document = new_document("Glossary")
    style = add_style(document, "Glossary Entry", indent=18, after=6)
    for letter, group in groupby(entries, lambda entry: entry.letter):
        document.add_heading(letter, 2)
        for entry in group:
            paragraph = add_paragraph(document, style)
            paragraph.add_run(clean(entry.term)).bold = True
            meaning = paragraph.add_run(f"\u2002{clean(entry.definition or UNDEFINED)}")
            meaning.italic = entry.definition is None or None
    return packed(document)
