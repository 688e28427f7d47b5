"""HTML to a tree, closing what the author left open much as a browser does."""

import re
from html import unescape
from html.parser import HTMLParser

from termdesk.domain.errors import FileError
from termdesk.readers import limits
from termdesk.readers.elements.tree import Element, LocalNames, Origin, Text, too_deep
from termdesk.readers.sources import Sources

_REFERENCE = re.compile(r"&(?:#\d{1,10}|#[xX][\da-fA-F]{1,8}|[A-Za-z][A-Za-z\d]{1,31});?")
_EMPTY = {"area", "base", "br", "col", "embed", "frame", "hr", "img", "input", "link", "meta"}
_EMPTY |= {"param", "source", "track", "wbr"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_IN_HEAD = {"base", "link", "meta", "noscript", "script", "style", "template", "title"}
_CELLS = {"td", "th"}
_ROW_GROUPS = {"thead", "tbody", "tfoot", "caption", "colgroup"}
_LISTS = {"ul", "ol", "dl", "menu"}
_ENDS_PARAGRAPH = {"address", "article", "aside", "blockquote", "details", "div", "figure", "form"}
_ENDS_PARAGRAPH |= {"footer", "header", "hr", "main", "nav", "p", "pre", "section", "table"}
_ENDS_PARAGRAPH |= {"li", "dt", "dd", *_HEADINGS, *_LISTS}
# A start tag closes the open elements of the first set, short of the nearest of the second.
_CLOSES: dict[str, tuple[set[str], set[str]]] = {
    "a": ({"a"}, _CELLS | _ENDS_PARAGRAPH),
    "li": ({"li"}, _LISTS | _CELLS),
    "option": ({"option"}, {"select"}),
    "tr": (_CELLS | {"tr", "caption", "colgroup"}, {"table"}),
    **dict.fromkeys(["dt", "dd"], ({"dt", "dd"}, _LISTS | _CELLS)),
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
    **dict.fromkeys(_ROW_GROUPS, (_CELLS | _ROW_GROUPS | {"tr"}, {"table"})),
}


def parse_html(origin: Origin, sources: Sources) -> Element:
    parser = _Parser(origin)
    try:
        # The parser is not told that the text ends: it would search again from each stray "<".
        parser.feed(origin.text + "\n")
    except (AssertionError, ValueError):
        raise FileError(origin.path, f"has broken markup at line {parser.getpos()[0]}") from None
    if parser.rawdata.strip():
        sources.notice(
            f"{origin.path.name} has a tag or comment with no end at line {parser.getpos()[0]}; "
            "the text after it was not read."
        )
    return parser.top


class _Parser(HTMLParser):
    def __init__(self, origin: Origin) -> None:
        super().__init__()
        self.top = Element("", {}, [], origin, 0)
        self._origin = origin
        self._open = [self.top]
        self._names = LocalNames()
        self._line = 1
        self._line_start = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = self._add(tag, attrs)
        if element.tag not in _EMPTY:
            self._open.append(element)
        if len(self._open) > limits.NESTING + 1:
            raise too_deep(self._origin.path)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        tag = self._names[tag]
        if tag in ("body", "html"):
            return
        closed = _HEADINGS if tag in _HEADINGS else {tag}
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in closed:
                del self._open[depth:]
                return
            if self._open[depth].tag == "table":
                return

    def handle_data(self, data: str) -> None:
        if self._open[-1].tag in ("script", "style"):
            return
        source, start = self._origin.text, self._position()
        end = start + 1 if source.startswith("<", start) else source.find("<", start)
        end = len(source) if end < 0 else end
        if self._open[-1].tag == "head" and data.strip():
            self._open.pop()
        for reference in _REFERENCE.finditer(source, start, end):
            if (text := unescape(reference[0])) != reference[0]:
                self._text(source[start : reference.start()], start, reference.start())
                self._text(text, *reference.span())
                start = reference.end()
        self._text(source[start:end], start, end)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            start = self._position() + len("<![CDATA[")
            text = data.removeprefix("CDATA[")
            self._text(text, start, start + len(text))

    def _position(self) -> int:
        line, column = self.getpos()
        while self._line < line:
            self._line_start = self._origin.text.find("\n", self._line_start) + 1
            self._line += 1
        return self._line_start + column

    def _text(self, text: str, start: int, end: int) -> None:
        if text:
            self._open[-1].children.append(Text(text, self._origin.part, start, end))

    def _add(self, tag: str, attrs: list[tuple[str, str | None]]) -> Element:
        tag = self._names[tag]
        if self._open[-1].tag == "head" and tag not in _IN_HEAD:
            self._open.pop()
        if tag in _ENDS_PARAGRAPH:
            self._close(_HEADINGS | {"p"} if tag != "div" else {"p"}, _CELLS | {"table", "button"})
        if tag in _CLOSES:
            self._close(*_CLOSES[tag])
        if tag == self._open[-1].tag == "font":  # Old pages open hundreds, and close none.
            self._open.pop()
        attributes = {self._names[name]: value or "" for name, value in attrs}
        element = Element(tag, attributes, [], self._origin, self._position())
        self._open[-1].children.append(element)
        return element

    def _close(self, tags: set[str], fence: set[str]) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                del self._open[depth:]
            elif self._open[depth].tag in fence:
                return
