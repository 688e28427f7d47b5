"""The entries of a glossary."""

from dataclasses import dataclass

from termdesk.domain.document import Place


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    term: str
    letter: str
    definition: str | None
    place: Place | None = None  # None for a definition that the writer typed.
