"""Builds a glossary. Definitions are the document's own sentences, or the writer's."""

from collections.abc import Iterable, Mapping, Sequence

from termdesk.books.sorting import letter, sort_key
from termdesk.domain.decision import Decision
from termdesk.domain.document import Document
from termdesk.domain.glossary import GlossaryEntry
from termdesk.domain.term import Term


def build_glossary(
    terms: Iterable[Term], documents: Sequence[Document], decisions: Mapping[str, Decision]
) -> list[GlossaryEntry]:
    entries = []
    for term in sorted(terms, key=lambda term: sort_key(term.headword)):
        decision, definition, place = decisions.get(term.key), None, None
        if decision and decision.definition:
            definition = decision.definition
        elif term.definition:
            definition, place = term.definition.text(documents), term.definition.place(documents)
        entries.append(GlossaryEntry(term.headword, letter(term.headword), definition, place))
    return entries
