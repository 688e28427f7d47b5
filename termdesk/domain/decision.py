"""The writer's own work on a term."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Decision:
    """Kept by the term's key, never by position, so it outlives edits and new models."""

    key: str
    wording: str
    verdict: Verdict | None = None
    definition: str | None = None  # Replaces the defining sentence in the glossary.
    index_heading: str | None = None  # "valves: relief" makes a subentry.


Field = Literal["verdict", "definition", "index_heading"]


class Edit(NamedTuple):
    """A change to one field of a decision. None clears it."""

    key: str
    wording: str
    field: Field
    value: str | None
