"""A house term list."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Concept:
    """One thing, and the names that may and may not be used for it.

    A name may end in an aside that limits it to one sense: "impact (verb)".
    """

    preferred: str | None  # None where the list only forbids.
    admitted: tuple[str, ...] = ()
    deprecated: tuple[str, ...] = ()
    definition: str | None = None
    acronyms: tuple[str, ...] = ()
    source: str | None = None  # Of the definition.
    related: tuple[str, ...] = ()  # The preferred names of other concepts.
    alternatives: tuple[str, ...] = ()  # As good as `preferred`, so the writer has to choose.
    # Deprecated wordings as regular expressions. `preferred` may name their groups: "$1".
    patterns: tuple[str, ...] = ()
    match_case: bool = False  # What is deprecated counts only with its own capitals.
    note: str | None = None  # Advice on use.

    @property
    def allowed(self) -> tuple[str, ...]:
        first = (self.preferred,) if self.preferred else ()
        return (*first, *self.alternatives, *self.admitted, *self.acronyms)


# TBX-Basic has no field for these two, so they travel as notes on a term.
PATTERN_NOTE = "Regular expression"
MATCH_CASE_NOTE = "Match case"
