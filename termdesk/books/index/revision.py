"""The index as it stands: the draft, the author's marks and the writer's edits, put together."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from termdesk.books.index.choices import Choices
from termdesk.books.index.draft import Drafter
from termdesk.books.index.filing import Filing
from termdesk.books.index.flaws import flaws, lost_locator
from termdesk.books.index.headings import ENTRY, Heading, entry_key, fold, parsed, shown, tidy
from termdesk.books.index.labels import Located
from termdesk.books.index.passages import MOST_PASSAGES, Passage
from termdesk.books.sorting import letter, sort_key
from termdesk.domain.decision import Decision
from termdesk.domain.index import Index, IndexEntry, IndexOptions, IndexWarning
from termdesk.memory import uncollected


class Origin(Enum):
    DRAFT = auto()
    WRITER = auto()
    AUTHORS_SEE = auto()
    AUTHORS_SEE_ALSO = auto()


@dataclass(slots=True)
class Node:
    """An entry, with what it was made from."""

    heading: Heading
    filings: dict[Filing, list[Passage]] = field(default_factory=dict)
    below: list["Node"] = field(default_factory=list)
    references: dict[Heading, Origin] = field(default_factory=dict)
    located: list[Located] = field(default_factory=list)
    decision: Decision | None = None


class Revision:
    @uncollected()
    def __init__(
        self, drafter: Drafter, decisions: Mapping[str, Decision], options: IndexOptions
    ) -> None:
        self.drafter, self.options = drafter, options
        self.choices = Choices(drafter, drafter.draft(options.length), decisions)
        self.nodes: dict[Heading, Node] = {}
        self.filed: dict[str, list[Heading]] = {}  # By each filing's key.
        self._top = Node(())
        self._spelt: dict[tuple[Heading, str], Node] = {}
        self._marked = {filing.postings[0].heading: filing for filing in drafter.marked}
        self._file()
        self._take_entry_decisions(decisions)
        self._locate(self._top)
        self._refer()
        entries = self._entries(self._top)
        self.index = Index(entries, options, (*flaws(entries), *self._lost()))

    def find(self, heading: Heading) -> Node | None:
        """Whatever its number and capitals."""
        node: Node | None = self._top
        for level in heading:
            if node:
                exact = self.nodes.get((*node.heading, level))
                node = exact or self._spelt.get((node.heading, fold(level)))
        return node if heading else None

    def _file(self) -> None:
        """The writer's and the author's spellings come first, and the draft takes them over."""
        choices = self.choices

        def is_spelt_out(filing: Filing) -> bool:
            decision = choices.decisions.get(filing.key)
            return filing.by_author or bool(decision and decision.index_heading)

        for filing in sorted(choices.filings.values(), key=is_spelt_out, reverse=True):
            passages, exact = choices.passages(filing), filing.by_author
            nodes = [self._node(heading, exact) for heading in choices.headings(filing)]
            self.filed[filing.key] = list(dict.fromkeys(node.heading for node in nodes))
            for node in nodes:
                moved = filing.by_author and node.heading != filing.postings[0].heading
                node.filings[filing] = (
                    [p._replace(by_author=False) for p in passages] if moved else passages
                )

    def _node(self, heading: Heading, exact: bool = False) -> Node:
        """An author may well mean "Self" and "self" as two entries."""
        node = self._top
        for level in heading:
            above, alike = node, (node.heading, fold(level))
            found = self.nodes.get((*above.heading, level))
            if not (found := found or (None if exact else self._spelt.get(alike))):
                found = self.nodes[*above.heading, level] = Node((*above.heading, level))
                self._spelt.setdefault(alike, found)
                above.below.append(found)
            node = found
        return node

    def _take_entry_decisions(self, decisions: Mapping[str, Decision]) -> None:
        for key, decision in decisions.items():
            if key.startswith(ENTRY) and (heading := parsed(decision.wording.removeprefix(ENTRY))):
                node = self._node(heading) if decision.index_see else self.find(heading)
                if node and key == entry_key(heading):
                    node.decision = decision

    def _locate(self, above: Node) -> None:
        for node in above.below:
            passages = [passage for found in node.filings.values() for passage in found]
            node.located = self.drafter.labels.locators(passages)
            if len(node.located) > MOST_PASSAGES and any(p.by_author for p in passages):
                own = (p for p in passages if p.by_author or p.quote)
                node.located = self.drafter.labels.locators(own)
            self._locate(node)

    def _refer(self) -> None:
        for node in self.nodes.values():
            for filing in node.filings:
                if filing.related or filing.by_author:
                    node.references |= self._references(node, filing)
            if decision := node.decision:
                for text in decision.index_not_see:
                    node.references.pop(self._target(text), None)
                for text in decision.index_see:
                    node.references.setdefault(self._target(text), Origin.WRITER)

    def _references(self, node: Node, filing: Filing) -> Iterator[tuple[Heading, Origin]]:
        for text in filing.marked_see:
            yield from ((target, Origin.AUTHORS_SEE) for target in self._marked_targets(text))
        for text in filing.marked_see_also:
            yield from ((target, Origin.AUTHORS_SEE_ALSO) for target in self._marked_targets(text))
        if node.heading == self.filed[filing.key][0]:
            for key in filing.related:
                for heading in self.filed.get(key, [])[:1]:
                    is_apart = heading[0] != node.heading[0]
                    if is_apart and _leads_somewhere(self.nodes[heading]):
                        yield heading, Origin.DRAFT

    def _marked_targets(self, text: str) -> Iterator[Heading]:
        """Authors name a subentry as "valves: relief" or "valves, relief", and list with ";"."""
        for name in filter(str.strip, [text] if self.find((text,)) else text.split(";")):
            ways = (tidy([name]), parsed(name), tidy(name.split(":")), tidy(name.split(", ")))
            yield next((node.heading for way in ways if (node := self.find(way))), ways[0])

    def _target(self, text: str) -> Heading:
        node = self.find(parsed(text))
        return node.heading if node else parsed(text)

    def _entries(self, above: Node) -> tuple[IndexEntry, ...]:
        order, below = self.options.order, bool(above.heading)
        entries = [entry for node in above.below if (entry := self._entry(node))]
        entries.sort(key=lambda e: (*sort_key(e.sort_as or e.heading, order, below), e.heading))
        return tuple(entries)

    def _entry(self, node: Node) -> IndexEntry | None:
        subentries = self._entries(node) if node.below else ()
        if not (node.located or subentries or node.references):
            return None
        heading, locators = node.heading[-1], tuple([found.locator for found in node.located])
        sort_as = node.decision.index_sort_as if node.decision else None
        by_author = self._marked.get(node.heading) in node.filings
        has_places = bool(locators or subentries)
        see, see_also = self._cross_references(node, has_places) if node.references else (None, ())
        if by_author:
            by_author = not {Origin.DRAFT, Origin.WRITER} & {*node.references.values()}
        group = letter(sort_as or heading)
        return IndexEntry(heading, group, locators, subentries, see, see_also, sort_as, by_author)

    def _cross_references(self, node: Node, has_places: bool) -> tuple[str | None, tuple[str, ...]]:
        """An entry with nothing of its own says "see"."""
        origins = {shown(target): origin for target, origin in node.references.items()}
        names = sorted(origins, key=lambda name: sort_key(name, self.options.order))
        see = next((name for name in names if origins[name] is Origin.AUTHORS_SEE), None)
        if not (see or has_places or Origin.AUTHORS_SEE_ALSO in origins.values()):
            see = names[0]
        return see, tuple(name for name in names if name != see)

    def _lost(self) -> Iterable[IndexWarning]:
        for key, decision in self.choices.decisions.items():
            for quote in decision.index_added:
                if self.filed.get(key) and not self.drafter.quotes.find(quote):
                    yield lost_locator(self.filed[key][0], quote)


def _leads_somewhere(node: Node) -> bool:
    return bool(node.located) or any(map(_leads_somewhere, node.below))
