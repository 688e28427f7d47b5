"""Walks a tree into blocks, as a format's table of roles directs."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from termdesk.domain.document import Block, BlockKind, Document, IndexMark
from termdesk.readers.builder import BlockBuilder
from termdesk.readers.elements.look import (
    INLINE,
    OMITTED,
    PLAIN,
    Layout,
    Look,
    Role,
    layered,
    styles_of,
)
from termdesk.readers.elements.tree import Element, Text
from termdesk.readers.sources import Sources


class Run(NamedTuple):
    source: Text
    look: Look


@dataclass(slots=True)
class Draft:
    """A block whose kind may yet change. None among its contents is a break between words."""

    look: Look
    contents: list[Run | IndexMark | None] = field(default_factory=list)
    has_words: bool = False

    def runs(self) -> list[Run]:
        return [run for run in self.contents if isinstance(run, Run) and run.source.text.strip()]

    def build(self) -> Block | None:
        kind = self.look.kind or BlockKind.PARAGRAPH
        builder = BlockBuilder(kind, (self.look.level or 1) if kind is BlockKind.HEADING else 0)
        for item in self.contents:
            if item is None:
                builder.add_break()
            elif isinstance(item, IndexMark):
                builder.add_index_mark(item.headings, item.see, item.see_also)
            else:
                source = item.source if builder else _without_first_line_ends(item.source)
                builder.add(*source, styles_of(item.look))
        return builder.build()


class Walker:
    """A format gives `roles`, and overrides the methods after it for what a table cannot say."""

    roles: Mapping[str, Role]

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.drafts: list[Draft] = []
        self.draft = Draft(PLAIN)
        self._asides: list[Draft] = []
        self._stray_marks: list[IndexMark] = []
        self._path_end: Run | IndexMark | None = None

    def role(self, element: Element) -> Role:
        return self.roles.get(element.tag, INLINE)

    def visit(self, element: Element, look: Look) -> None:
        self.play(self.role(element), element, look)

    def content(self, element: Element, look: Look) -> None:
        self.walk(element.children, look)

    def play(self, role: Role, element: Element, outer: Look) -> None:
        look = outer if role.look is PLAIN else layered(outer, role.look)
        match role.layout:
            case Layout.INLINE:
                self.content(element, look)
            case Layout.OMITTED:
                pass
            case Layout.BLOCK | Layout.SECTION | Layout.TITLE:
                self.start_block(look := _inside(role.layout, look))
                self.content(element, look)
                self.start_block(outer)
            case Layout.SPACED:
                self.add_break()
                self.content(element, look)
                self.add_break()
            case Layout.BREAK:
                self.add_break()
            case Layout.GAP:
                self.add_text(element.standing_for("…"), look)
            case Layout.ASIDE if not outer.hidden:
                with self._apart(role.look) as drafts:
                    self.content(element, role.look)
                self._asides += drafts

    def walk(self, nodes: Iterable[Element | Text], look: Look) -> None:
        for node in nodes:
            if isinstance(node, Element):
                self.visit(node, look)
            else:
                self.add_text(node, look)

    def walk_with_separator(self, parent: Element, separator: str, look: Look) -> None:
        """For menu paths and key combinations, whose punctuation is added in publishing."""
        shown = (child for child in parent.elements() if self.role(child) is not OMITTED)
        for position, child in enumerate(shown):
            if position:
                self.add_text(child.standing_for(separator), look)
            self.visit(child, look)
        self._path_end = self.draft.contents[-1] if self.draft.contents else None

    def add_text(self, text: Text, look: Look) -> None:
        if not look.hidden:
            contents = self.draft.contents
            # A word may follow a menu path with only tags between them; so may punctuation.
            after_path = self._path_end and contents and contents[-1] is self._path_end
            if after_path and text.text[:1].isalnum():
                self.add_break()
            contents.append(Run(text, look))
            self.draft.has_words = self.draft.has_words or bool(text.text.strip())

    def add_break(self) -> None:
        self.draft.contents.append(None)

    def add_index_mark(self, headings: Iterable[str], see: str = "", see_also: str = "") -> None:
        if kept := tuple(" ".join(heading.split()) for heading in headings if heading.strip()):
            self.draft.contents.append(IndexMark(0, kept, see or None, see_also or None))

    def start_block(self, look: Look) -> None:
        """Ends the block in hand. Index entries that stand between blocks go to the next."""
        last, self.draft = self.draft, Draft(look)
        if last.has_words:
            last.contents[:0] = self._stray_marks
            self._stray_marks.clear()
            self.drafts.append(last)
        else:
            self._stray_marks += (item for item in last.contents if isinstance(item, IndexMark))
        self.drafts += self._asides
        self._asides.clear()

    def words(self, nodes: Iterable[Element | Text]) -> str:
        """The text that `nodes` would show, which is kept out of the document."""
        with self._apart(PLAIN) as drafts:
            self.walk(nodes, PLAIN)
        return " ".join(block.text for draft in drafts if (block := draft.build()))

    def document(self) -> Document:
        self._finish()
        self.settle()
        return self.sources.document(draft.build() for draft in self.drafts)

    def settle(self) -> None:
        """A format's chance to change drafts in the light of the whole document."""

    @contextmanager
    def _apart(self, look: Look) -> Iterator[list[Draft]]:
        saved = self.drafts, self.draft, self._asides, self._stray_marks
        self.drafts, self.draft, self._asides, self._stray_marks = [], Draft(look), [], []
        yield self.drafts
        self._finish()
        self.drafts, self.draft, self._asides, self._stray_marks = saved

    def _finish(self) -> None:
        self.start_block(PLAIN)
        if self.drafts:
            self.drafts[-1].contents += self._stray_marks


def _without_first_line_ends(source: Text) -> Text:
    """A listing usually starts on the line after its tag."""
    kept = source.text.lstrip("\r\n")
    return source._replace(text=kept, start=source.start + len(source.text) - len(kept))


def _inside(layout: Layout, look: Look) -> Look:
    if layout is Layout.SECTION:
        return look._replace(level=(look.level or 0) + 1, in_section=True)
    if layout is Layout.TITLE:
        return look._replace(kind=BlockKind.HEADING if look.in_section else BlockKind.CAPTION)
    return look._replace(in_section=False) if look.in_section else look
