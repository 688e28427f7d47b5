"""Works out what a set of changes does to the text files behind the documents."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from termdesk.domain.document import BlockKind, Document
from termdesk.export.fixes import layout
from termdesk.export.fixes.changes import Change, Edit, Refusal, in_order
from termdesk.export.fixes.links import NAMES_A_TARGET, Links
from termdesk.export.fixes.source import Markup, Source, UnfixableError
from termdesk.export.fixes.splicing import Splice, splices

_SHARED = "the same source text is used elsewhere too, where this change would not be right"
_PARTS_CELLS = "the new words may part the table's cells"
_CSV_TABLES = (Markup.RST, Markup.ASCIIDOC)

SourceOf = Callable[[int, int], Source]  # By document and part. Raises `UnfixableError`.


class TextFixes:
    """A change is made whole or not at all. `refused` says why for the latter."""

    def __init__(
        self, changes: Iterable[Change], documents: Sequence[Document], source_of: SourceOf
    ) -> None:
        self._documents = documents
        self._source_of = source_of
        self._links = Links(self._all_sources)
        self.refused: dict[Change, str] = {}
        self.made: dict[Change, list[Splice]] = {}
        for change in changes:
            try:
                self.made[change] = self._splices(change)
            except UnfixableError as refusal:
                self.refused[change] = str(refusal)
        self._readings = self._count_readings()
        self.edits: dict[Source, list[Edit]] = {}  # In order, with the repairs that they need.
        while not self._settle():  # One refusal may bring another.
            pass

    def _splices(self, change: Change) -> list[Splice]:
        def source_of(part: int) -> Source:
            return self._source_of(change.use.document, part)

        found = [each for edit in change.edits for each in splices(change.block, edit, source_of)]
        source, edit, _ = found[0]
        if self._links.breaks_target(change, source, edit.start):
            raise UnfixableError(NAMES_A_TARGET)
        may_be_csv = change.block.kind is BlockKind.CELL and source.markup in _CSV_TABLES
        if may_be_csv and any(mark in edit.text for edit in change.edits for mark in ',"'):
            raise UnfixableError(_PARTS_CELLS)
        return found

    def _readable(self, document: int) -> dict[int, Source]:
        found = {}
        for part in range(len(self._documents[document].parts)):
            try:
                found[part] = self._source_of(document, part)
            except UnfixableError:
                continue
        return found

    def _all_sources(self) -> set[Source]:
        return {
            s for number in range(len(self._documents)) for s in self._readable(number).values()
        }

    def _count_readings(self) -> Counter[tuple[Source, int]]:
        """How often each changed character is read: an include, a key or a conref may repeat it."""
        anchors: defaultdict[Source, list[int]] = defaultdict(list)
        changed = {(splice.source, splice.anchor) for splice in chain(*self.made.values())}
        for source, anchor in sorted(changed, key=lambda found: found[1]):
            anchors[source].append(anchor)
        readings: Counter[tuple[Source, int]] = Counter()
        for number, document in enumerate(self._documents if anchors else ()):
            sources = {part: s for part, s in self._readable(number).items() if s in anchors}
            for block in document.blocks if sources else ():
                for _, _, part, start, end in block.pieces:
                    if part in sources:
                        places = anchors[source := sources[part]]
                        within = places[bisect_left(places, start) : bisect_left(places, end)]
                        readings.update((source, anchor) for anchor in within)
        return readings

    def _settle(self) -> bool:
        askers: defaultdict[Splice, list[Change]] = defaultdict(list)
        for change, found in self.made.items():
            for splice in found:
                askers[splice].append(change)
        edits: defaultdict[Source, set[Edit]] = defaultdict(set)
        faults: dict[tuple[Source, Edit], str] = {}
        for (source, edit, anchor), changes in askers.items():
            edits[source].add(edit)
            if len(changes) < self._readings[source, anchor]:
                faults[source, edit] = _SHARED
        repairs = {} if faults else {s: self._repairs(s, sorted(edits[s])) for s in edits}
        for source, (_, refusals) in repairs.items():
            faults |= {(source, edit): reason for edit, reason in refusals}
        for (source, edit, _), changes in askers.items():
            for change in changes if (source, edit) in faults else ():
                self.refused.setdefault(change, faults[source, edit])
                self.made.pop(change, None)
        if not faults:
            self.edits = {source: found for source, (found, _) in repairs.items()}
        return not faults

    def _repairs(
        self, source: Source, edits: list[Edit]
    ) -> tuple[list[Edit], list[tuple[Edit, str]]]:
        """The edits with those that they call for, and the ones that cannot be made."""
        refusals: list[tuple[Edit, str]] = []
        whole = edits
        for repairs in (self._links.repairs, layout.repairs):
            found = list(repairs(source, whole))
            refusals += [each for each in found if isinstance(each, Refusal)]
            whole = sorted([*whole, *(e for e in found if isinstance(e, Edit))], key=in_order)
        # Where it is a repair that cannot be made, the edit before it has called for it.
        return whole, [(edits[max(bisect_right(edits, e) - 1, 0)], why) for e, why in refusals]
