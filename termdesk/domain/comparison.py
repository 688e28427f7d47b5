"""A proposal, as it stands against the solicitation that it answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from termdesk.domain.document import Document
from termdesk.domain.finding import Finding
from termdesk.domain.term import Occurrence


class Layout(NamedTuple):
    """What a block's text does not tell of it."""

    label: str = ""  # The number that the word processor puts before it: "4.2", "(a)".
    depth: int | None = None  # In a list. Only the order means anything.
    row: int | None = None  # The same for the cells of one row.


class PhraseWord(NamedTuple):
    place: Occurrence
    is_noun: bool


class Subject(StrEnum):
    WORK = "work"
    EVALUATION = "evaluation"
    PROCEDURE = "procedure"  # How to bid, bill and behave.
    CLAUSES = "clauses"


@dataclass(frozen=True, slots=True)
class Section:
    number: str  # Empty if neither it nor a section above it has one.
    title: str
    label: str  # As it is cited: "4.2 Transition Plan".
    subject: Subject
    start: Occurrence


@dataclass(frozen=True, slots=True)
class Requirement:
    text: str
    places: tuple[Occurrence, ...]  # One, but for the cells of a table's row.
    section: Section
    page: str | None  # As printed, where it starts.
    paragraph: str = ""  # Its own number, if it has one: "4.2.1", "(b)".
    topic: str = ""  # The heading that is run into its paragraph, or the name of its row.
    lead_in: str = ""  # The sentence that makes a list item or a cell binding.
    terms: tuple[str, ...] = ()  # Keys, in reading order.
    answers: tuple[Occurrence, ...] = ()  # Places to look in the proposal, best first. No verdict.


class Status(StrEnum):
    USED = "used"
    REWORDED = "reworded"
    MISSING = "missing"


class Priority(IntEnum):
    CALLED_FOR = 1  # In a requirement or the evaluation criteria.
    MENTIONED = 2
    BOILERPLATE = 3  # Listed last, and left out of coverage.


class Wording(NamedTuple):
    """What the proposal seems to write for a term."""

    text: str
    uses: tuple[Occurrence, ...]
    confidence: float


@dataclass(frozen=True, slots=True)
class SolicitedTerm:
    key: str
    name: str  # As the solicitation words it.
    acronym: str | None  # The solicitation's own, which counts as a use.
    priority: Priority
    asked: tuple[Occurrence, ...]  # In the solicitation.
    rank: int = 0  # From 1.
    requirements: tuple[int, ...] = ()  # Positions in `Comparison.requirements`.
    evaluated: bool = False  # The evaluation criteria name it.
    status: Status | None = None  # None without a proposal.
    used: tuple[Occurrence, ...] = ()  # In the proposal, in the solicitation's words.
    wording: Wording | None = None  # Only if it is reworded.
    form_of: str | None = None  # The key of the term that this is a longer or shorter form of.


class Coverage(NamedTuple):
    """A section's distinct terms by status, and its requirements."""

    section: Section
    used: int
    reworded: int
    missing: int
    terms: int
    requirements: int
    with_passage: int


class FirstUse(NamedTuple):
    volume: str
    place: Occurrence
    uses: int
    defined: bool  # Anywhere in that volume.
    in_time: bool  # At or before its first use in running text.


@dataclass(frozen=True, slots=True)
class ComparedAcronym:
    short: str
    asked: tuple[Occurrence, ...]  # Its uses in the solicitation.
    solicitation_long: tuple[Occurrence, ...]  # One for each meaning, commonest first.
    proposal_long: tuple[Occurrence, ...]
    clashes: tuple[Occurrence, ...]  # The proposal's long forms that the solicitation lacks.
    first_uses: tuple[FirstUse, ...]  # One for each volume that uses it.


class FileFindings(NamedTuple):
    document: int
    findings: Sequence[Finding]  # Each with only its places in this file.


@dataclass(frozen=True, slots=True)
class Comparison:
    """Every occurrence, on either side, counts its document in `documents`."""

    documents: Sequence[Document]
    solicitation: frozenset[int]
    terms: Sequence[SolicitedTerm]  # By rank.
    requirements: Sequence[Requirement]  # In reading order.
    coverage: Sequence[Coverage]
    acronyms: Sequence[ComparedAcronym]  # In alphabetical order.
    volumes: Sequence[str]
    findings: Sequence[FileFindings]  # Each side is checked against itself alone.

    @property
    def proposal(self) -> list[int]:
        return [n for n in range(len(self.documents)) if n not in self.solicitation]


def file_names(documents: Sequence[Document]) -> list[str]:
    """With its folder only where two share a name, so that a report gives away no more."""
    counts = Counter(document.path.name for document in documents)
    paths = (document.path.absolute() for document in documents)
    return [f"{p.parent.name}/{p.name}" if counts[p.name] > 1 else p.name for p in paths]


def outermost(uses: Iterable[tuple[Occurrence, str]]) -> Iterator[tuple[Occurrence, str]]:
    """Of uses, each with its term's key, those that lie inside no other. In reading order."""
    reach = (0, 0, 0)
    for use, key in sorted(uses, key=lambda item: (item[0][:3], -item[0].end, item[1])):
        if (use.document, use.block, use.end) > reach:
            reach = use.document, use.block, use.end
            yield use, key
