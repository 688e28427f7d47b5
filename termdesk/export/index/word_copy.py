"""What a Word document's own fields and bookmarks mean for adding more."""

import re
from bisect import bisect_right
from typing import Any

from lxml import etree

from termdesk.domain.document import Block, Document
from termdesk.domain.errors import FileError
from termdesk.export.word_source import WordSource
from termdesk.export.xml_outline import Node

_INDEX_CODE = re.compile(r"\s*INDEX\b", re.IGNORECASE)


class WordCopy(WordSource):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.has_index = False
        self.bookmarks: set[str] = set()
        self._field_edges: dict[Node, list[int]] = {}
        for part in sorted({block.pieces[0].part for block in document.blocks}):
            content = self._members[document.parts[part].member or ""]
            try:
                root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
            except etree.XMLSyntaxError:
                raise FileError(document.path, "is damaged; save it again in Word") from None
            self.bookmarks |= {_attribute(x, "name") for x in root.iter("{*}bookmarkStart")}
            self._note_fields(root, self._story(part).root)

    def keeps_a_mark(self, block: Block, offset: int) -> bool:
        """A diagram can hold none, and Word writes a field's text afresh when it is updated."""
        story, _, character = self._beside(block, offset)
        around = list(story.root.at(character).lineage())
        paragraph = next((node for node in around if node.tag == "p"), story.root)
        in_field = bisect_right(self._field_edges.get(paragraph, ()), character) % 2
        return not (story.obstacle(character) or in_field or _within(around, "fldSimple"))

    def is_in_body(self, block: Block, offset: int) -> bool:
        """Not in a note or a text box."""
        story, _, character = self._beside(block, offset)
        around = list(story.root.at(character).lineage())
        return _within(around, "body") and not _within(around, "txbxContent")

    def _note_fields(self, root: Any, outline: Node) -> None:
        """Word splits a field's code among runs as it pleases."""
        codes = [_attribute(field, "instr") for field in root.iter("{*}fldSimple")] + [""]
        nodes = outline.search("fldChar")
        opened: dict[Node, list[int]] = {}
        for element in root.iter("{*}fldChar", "{*}instrText"):
            if element.tag.endswith("instrText"):
                codes[-1] += element.text or ""
                continue
            codes.append("")
            node, kind = next(nodes), _attribute(element, "fldCharType")
            paragraph = next((above for above in node.lineage() if above.tag == "p"), outline)
            starts = opened.setdefault(paragraph, [])
            if kind == "begin":
                starts.append(node.start)
            elif kind == "end" and starts:
                start = starts.pop()
                if not starts:
                    self._field_edges.setdefault(paragraph, []).extend([start, node.end])
        self.has_index |= any(map(_INDEX_CODE.match, codes))


def _within(lineage: list[Node], tag: str) -> bool:
    return any(node.tag == tag for node in lineage)


def _attribute(element: Any, name: str) -> str:
    return str(element.get(etree.QName(etree.QName(element).namespace, name), ""))
