"""reStructuredText, with what Sphinx adds to it."""

from docutils import nodes

from termdesk.domain.document import BlockKind, Document, Style
from termdesk.readers.excerpt import Excerpt, split_lines
from termdesk.readers.flow import Flow
from termdesk.readers.request import Request
from termdesk.readers.rst.inline import InlineReader, mark_entry
from termdesk.readers.rst.parsing import Parse
from termdesk.readers.rst.tree import IndexEntries, Passage, Region
from termdesk.readers.sources import Sources

_KINDS: dict[type, BlockKind] = {
    nodes.list_item: BlockKind.LIST_ITEM,
    nodes.definition_list: BlockKind.LIST_ITEM,
    nodes.field_list: BlockKind.LIST_ITEM,
    nodes.option_list: BlockKind.LIST_ITEM,
    nodes.entry: BlockKind.CELL,
    nodes.footnote: BlockKind.NOTE,
    nodes.citation: BlockKind.NOTE,
}
_ERROR = 3  # After lesser messages docutils reads on as usual.


def read(request: Request) -> Document:
    parse = Parse(Sources(request))
    parse.run(split_lines(*parse.sources.open(request.path)))
    walker = _Walker(parse)
    front_matter = len(parse.tree) > 1 and isinstance(parse.tree[0], nodes.field_list)
    for node in parse.tree.children[front_matter:]:
        walker.walk(node, BlockKind.PARAGRAPH)
    return parse.sources.document(walker.flow.finish())


class _Walker:
    def __init__(self, parse: Parse) -> None:
        self.flow = Flow()
        self._parse = parse
        self._inline = InlineReader(self.flow, parse)

    def walk(self, node: nodes.Node, kind: BlockKind) -> None:
        match node:
            case Passage(kind=BlockKind.CODE):
                self.flow.code(node.lines)
            case Passage():
                self.flow.begin(node.kind or kind, node.level)
                if isinstance(node.parent, nodes.field_name):  # Such as ":param size:".
                    self.flow.copy(Excerpt(node.lines), styles=(Style.CODE,))
                else:
                    is_term = isinstance(node.parent, nodes.term)
                    self._inline.read(Excerpt(node.lines), (Style.BOLD,) if is_term else ())
            case IndexEntries():
                self.flow.begin(kind)
                for entry in node.entries:
                    mark_entry(self.flow, entry)
            case nodes.system_message():
                if node["level"] >= _ERROR:
                    self.walk(Passage(self._parse.rejected(node)), kind)
            case _:
                inner = node.kind if isinstance(node, Region) else _KINDS.get(type(node))
                for child in node.children:
                    self.walk(child, kind if kind is BlockKind.CELL else inner or kind)
