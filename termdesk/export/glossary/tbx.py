"""A glossary as TBX-Basic, with one concept for each entry."""

from collections import defaultdict

from termdesk.domain.glossary import Glossary
from termdesk.domain.termbase import Concept
from termdesk.export.glossary.layout import parts, source
from termdesk.export.tbx import as_tbx


def render(glossary: Glossary) -> bytes:
    """A cross-reference is only another name of its concept."""
    referring = defaultdict(list)
    for entry in glossary.entries:
        for term in entry.see:
            referring[term].append(entry.term)
    concepts = []
    for title, entries in parts(glossary):
        for entry in (entry for entry in entries if not entry.see):
            names = dict.fromkeys((*entry.synonyms, *referring[entry.term]))
            concepts.append(
                Concept(
                    entry.term,
                    admitted=tuple(n for n in names if n not in (entry.acronym, *entry.given_up)),
                    deprecated=entry.given_up,
                    definition=entry.definition.text if entry.definition else None,
                    acronyms=(entry.acronym,) if entry.acronym else (),
                    source=source(entry),
                    related=entry.related,
                    note=f"Chapter: {title}" if title else None,
                )
            )
    return as_tbx(concepts)
