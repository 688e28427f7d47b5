"""The glossary, with the writer's edits."""

from collections.abc import Sequence

from termdesk.app.review import Decisions, is_selected
from termdesk.books.glossary import build_glossary
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.glossary import GlossaryEntry
from termdesk.domain.term import Purpose


def glossary(
    analysis: Analysis, documents: Sequence[Document], decisions: Decisions
) -> list[GlossaryEntry]:
    chosen = (term for term in analysis.terms if is_selected(term, Purpose.GLOSSARY, decisions))
    return build_glossary(chosen, documents, decisions)
