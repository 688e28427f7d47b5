"""A house term list."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any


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
    origin: str = field(default="", compare=False)  # The file: each list has its own habits.

    @property
    def allowed(self) -> tuple[str, ...]:
        first = (self.preferred,) if self.preferred else ()
        return (*first, *self.alternatives, *self.admitted, *self.acronyms)


# TBX-Basic has no field for these two, so they travel as notes on a term.
PATTERN_NOTE = "Regular expression"
MATCH_CASE_NOTE = "Match case"

_LISTS = ("admitted", "deprecated", "acronyms", "related", "patterns")
_TEXTS = ("definition", "source", "note")


def merged(concepts: Iterable[Concept]) -> list[Concept]:
    """Joins those with one preferred name, unless they say different things about it."""
    groups: list[tuple[list[Concept], dict[str, str]]] = []
    latest: dict[object, int] = {}
    for concept in concepts:
        texts = {name: text for name in _TEXTS if (text := getattr(concept, name))}
        key = concept.preferred, concept.alternatives, concept.match_case
        known = groups[latest[key]][1] if concept.preferred and key in latest else None
        if known is None or any(known.get(name, text) != text for name, text in texts.items()):
            latest[key] = len(groups)
            groups.append(([], {}))
        groups[latest[key]][0].append(concept)
        groups[latest[key]][1].update(texts)
    return [_joined(*group) for group in groups]


def _joined(group: list[Concept], texts: dict[str, str]) -> Concept:
    fields: dict[str, Any] = dict(texts)
    for name in _LISTS:
        fields[name] = tuple(dict.fromkeys(x for concept in group for x in getattr(concept, name)))
    return replace(group[0], **fields)
