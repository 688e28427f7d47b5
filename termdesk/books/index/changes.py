"""Works out the edits to decisions that bring about a change in the index."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace

from termdesk.books.index.filing import Filing
from termdesk.books.index.headings import ENTRY, Heading, entry_key, folded, parsed, written
from termdesk.books.index.revision import Node, Origin, Revision
from termdesk.domain.decision import Decision, Edit, Value, Verdict
from termdesk.domain.term import Purpose

Move = Callable[[Heading], Heading]  # To nowhere, if it gives an empty heading.


class Changes:
    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._choices = copy(revision.choices)
        self._decisions = self._choices.decisions = dict(revision.choices.decisions)
        self._edits: dict[tuple[str, str], Edit] = {}

    def edits(self) -> list[Edit]:
        return list(self._edits.values())

    def decision(self, filing: Filing) -> Decision:
        return self._decisions.get(filing.key) or Decision(filing.key, filing.wording)

    def entry(self, heading: Heading) -> Decision:
        """The decision on an entry itself. Its wording holds the heading."""
        key, wording = entry_key(heading), ENTRY + written(heading)
        return replace(self._decisions.get(key) or Decision(key, wording), wording=wording)

    def set(self, decision: Decision, **fields: Value) -> None:
        for name, value in fields.items():
            if (getattr(decision, name) or None) != (value or None):
                self._edits[decision.key, name] = Edit(decision.key, decision.wording, name, value)
        changed = replace(decision, **fields)  # type: ignore[arg-type]
        owner = self._choices.owner(decision.key)
        if (taken := self._decisions.get(owner)) and taken.key == decision.key:
            self._decisions[owner] = changed
        self._decisions[decision.key] = changed

    def file(self, filing: Filing, headings: Iterable[Heading]) -> None:
        """Under these and no others; with none, it leaves the index."""
        decision = self.decision(filing)
        texts = tuple(dict.fromkeys(map(written, filter(None, headings))))
        lists = tuple(name for name in decision.left_out_of if name != Purpose.INDEX)
        is_restored = texts and decision.verdict is Verdict.REJECTED
        self.set(
            decision,
            index_heading=texts[0] if texts else None,
            index_also_under=texts[1:],
            left_out_of=lists if texts else (*lists, Purpose.INDEX.value),
            verdict=None if is_restored else decision.verdict,
        )

    def move(self, move: Move) -> None:
        """Every entry goes where `move` says, and so do the cross-references to it."""
        revision = self._revision
        moving = [(min(map(len, h)), key) for key, h in revision.filed.items() if _moves(h, move)]
        # Heads go first, since their drafted subentries then follow without an edit of their own.
        for _, key in sorted(moving):
            filing = revision.choices.filings[key]
            wanted = [heading for old in revision.filed[key] if (heading := move(old))]
            if self._choices.headings(filing) != list(dict.fromkeys(wanted)):
                self.file(filing, wanted)
        noted = [node for node in revision.nodes.values() if node.decision or node.references]
        moved = {node.heading: self._moved_entry(node, move) for node in noted}
        for old, (new, _, see, not_see) in moved.items():
            if new != old:
                self.set(self.entry(old), index_sort_as=None, index_see=(), index_not_see=())
            else:
                self.set(self.entry(old), index_see=see, index_not_see=not_see)
        for old, (new, sort_as, see, not_see) in moved.items():
            if new and new != old:
                held = self.entry(new)
                self.set(
                    held,
                    index_sort_as=held.index_sort_as or (sort_as if new[-1] == old[-1] else None),
                    index_see=joined(held.index_see, see),
                    index_not_see=joined(held.index_not_see, not_see),
                )

    def _moved_entry(
        self, node: Node, move: Move
    ) -> tuple[Heading, str | None, tuple[str, ...], tuple[str, ...]]:
        """Its new heading, sort key, and references wanted and unwanted."""
        decision, new = self.entry(node.heading), move(node.heading)

        def followed(text: str) -> str:
            target = self._revision.find(parsed(text))
            return (written(move(target.heading)) if target else "") or text

        see = [followed(text) for text in decision.index_see]
        not_see = [followed(text) for text in decision.index_not_see]
        for target, origin in node.references.items():
            is_marked = origin in (Origin.AUTHORS_SEE, Origin.AUTHORS_SEE_ALSO)
            if is_marked and folded(move(target)) not in (folded(target), ()):
                see.append(written(move(target)))
                not_see.append(written(target))
        # A merger would leave an entry that refers to itself.
        kept = (text for text in see if parsed(text) != new)
        return new, decision.index_sort_as, joined(kept), joined(not_see)


def joined(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for found in lists for text in found))


def _moves(headings: Sequence[Heading], move: Move) -> bool:
    return any(move(heading) != heading for heading in headings)
