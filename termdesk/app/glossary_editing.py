"""What a writer can do to a glossary, and the ways of looking through one."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from termdesk.app import glossary
from termdesk.app.review import Decisions
from termdesk.domain.decision import Edit
from termdesk.domain.glossary import GlossaryEntry, Origin
from termdesk.domain.term import Purpose

if TYPE_CHECKING:
    from termdesk.books.glossary.draft import Draft


class Shelf(StrEnum):
    ALL = "All entries"
    UNDEFINED = "Undefined"
    EDITED = "Edited by you"
    UNUSED = "Never used in the text"
    LACKING = "Not in its own glossary"
    REMOVED = "Removed"


class Line(NamedTuple):
    entry: GlossaryEntry
    sense: int = 0  # The author may give several, and only the first can be reworded.

    @property
    def identity(self) -> tuple[str, int]:
        return self.entry.key, self.sense

    @property
    def is_undefined(self) -> bool:
        return not (self.entry.definition or self.entry.see)


class Proof(NamedTuple):
    draft: "Draft"
    shelves: Mapping[Shelf, Sequence[Line]]  # The comparison's two only if there is one.
    remarks: Sequence[str]


def proof(draft: "Draft", decisions: Decisions) -> Proof:
    made, lines = glossary.entries(draft, decisions), list[Line]()
    senses: dict[str, int] = {}
    for entry in made.entries:
        senses[entry.key] = senses.get(entry.key, -1) + 1
        lines.append(Line(entry, senses[entry.key]))
    typed = {draft.main(key) for key, decision in decisions.items() if decision.definition}
    shelves = {
        Shelf.ALL: lines,
        Shelf.UNDEFINED: [line for line in lines if line.is_undefined],
        Shelf.EDITED: [line for line in lines if line.entry.key in typed],
    }
    for shelf, found in zip((Shelf.UNUSED, Shelf.LACKING), made.comparison or (), strict=False):
        wanted = set(found)
        shelves[shelf] = [line for line in lines if line.entry in wanted]
    removed = (d for d in decisions.values() if Purpose.GLOSSARY in d.left_out_of)
    shelves[Shelf.REMOVED] = [
        Line(GlossaryEntry(d.key, d.wording, "", draft.definition(draft.main(d.key))))
        for d in sorted(removed, key=lambda decision: draft.sort_key(decision.wording))
    ]
    return Proof(draft, shelves, list(glossary.remarks(made)))


def matching(lines: Sequence[Line], text: str) -> Sequence[Line]:
    """By any of an entry's names, and then by its definition."""
    if not (sought := text.strip().casefold()):
        return lines
    named, described = [], []
    for line in lines:
        entry = line.entry
        if sought in "\n".join((entry.heading, *entry.synonyms)).casefold():
            named.append(line)
        elif entry.definition and sought in entry.definition.text.casefold():
            described.append(line)
    return named + described


def define(
    draft: "Draft | None", decisions: Decisions, key: str, wording: str, text: str
) -> list[Edit]:
    """No text, or the document's own, goes back to the document's.

    An acronym and its long form share one definition, so it replaces any typed under the other.
    """
    others = {k: d for k, d in decisions.items() if d.definition and k != key}
    sharing = [d for k, d in others.items() if draft and draft.main(k) == draft.main(key)]
    own = glossary.definition(draft, {}, key) if draft else None
    text = " ".join(text.split())
    wanted = None if own and own.text == text else text or None
    edits = [Edit(d.key, d.wording, "definition", None) for d in sharing]
    if wanted != getattr(decisions.get(key), "definition", None):
        edits.insert(0, Edit(key, wording, "definition", wanted))
    return edits


def leave_out(entry: GlossaryEntry, decisions: Decisions, out: bool = True) -> list[Edit]:
    """Of the glossary alone. The term keeps its verdict, and its place in the index."""
    decision = decisions.get(entry.key)
    lists = [n for n in (decision.left_out_of if decision else ()) if n != Purpose.GLOSSARY]
    wording = decision.wording if decision else entry.term
    return [Edit(entry.key, wording, "left_out_of", (*lists, *[Purpose.GLOSSARY.value] * out))]


def provenance(entry: GlossaryEntry) -> str:
    if entry.definition is None:
        return ""
    return {
        Origin.TEXT: "From the text",
        Origin.AUTHOR: "From its own glossary",
        Origin.WRITER: "Your wording",
    }[entry.definition.origin]
