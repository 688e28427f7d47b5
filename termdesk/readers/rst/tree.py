"""The nodes that stand in docutils' tree for text whose place in the source is known."""

from docutils import nodes

from termdesk.domain.document import BlockKind
from termdesk.readers.excerpt import Line


class Passage(nodes.Inline, nodes.Element):
    """Text whose inline markup is read once all substitutions are known."""

    def __init__(self, lines: list[Line], kind: BlockKind | None = None, level: int = 0) -> None:
        super().__init__()
        self.lines = lines
        self.kind = kind
        self.level = level


class Region(nodes.Element):
    """A directive's content, whose blocks are all of one kind if that is given."""

    def __init__(self, kind: BlockKind | None = None) -> None:
        super().__init__()
        self.kind = kind


class IndexEntries(nodes.Element):
    def __init__(self, entries: list[str]) -> None:
        super().__init__()
        self.entries = entries
