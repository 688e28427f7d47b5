"""A house term list."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Concept:
    """One thing, and the names that may and may not be used for it."""

    preferred: str | None  # None where the list only forbids.
    admitted: tuple[str, ...] = ()
    deprecated: tuple[str, ...] = ()
    definition: str | None = None
