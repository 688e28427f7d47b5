"""The text in the directives of docutils, Sphinx and its extensions, none of which is run."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from docutils import nodes
from docutils.parsers.rst.directives import unicode_code
from docutils.statemachine import StringList

from termdesk.domain.document import BlockKind
from termdesk.readers.excerpt import Excerpt, Line, split_lines
from termdesk.readers.flow import ADMONITIONS
from termdesk.readers.rst.tree import IndexEntries, Passage, Region

if TYPE_CHECKING:
    from termdesk.readers.rst.parsing import Parse

_OPTION = re.compile(r":([\w-]+):(?: +|$)")
_NO_PROSE = re.compile(
    r"toctree|contents|image|raw|meta|highlight|(?:default-)?role|default-domain|sectnum|title"
    r"|tabularcolumns|(?:py:)?(?:current)?module|program|auto\w+|\w+author|target-notes|header"
    r"|footer|test(?:setup|cleanup)|todo(?:list)?|bibliography|spelling.*"
)
_CODE = re.compile(
    r"code(?:-block|-tab|-cell)?|sourcecode|literalinclude|parsed-literal|math|doctest|testcode"
    r"|testoutput|productionlist|graphviz|(?:di)?graph|mermaid|uml|plot|ipython|prompt|tikz"
)
_TITLED = re.compile(r"admonition|topic|sidebar|rubric|.*table|.*tab|tab-item|dropdown|.*card")
_LAYOUT = re.compile(r"only|ifconfig|container|(?:css|rst-)class|figure|grid")
_VERSION = re.compile(r"version-?(?:added|changed|removed)|deprecated")
_QUOTED = ("epigraph", "highlights", "pull-quote", "compound", "centered", "hlist")
_KINDS = {
    **dict.fromkeys((*ADMONITIONS, "topic"), BlockKind.NOTE),
    "figure": BlockKind.CAPTION,
    "list-table": BlockKind.CELL,
    "flat-table": BlockKind.CELL,
}


class Directive:
    def __init__(
        self,
        name: str,
        block: StringList,
        parse: "Parse",
        content: Callable[[StringList, BlockKind | None], Region],
    ) -> None:
        self._name = name
        self._parse = parse
        self._content = content
        texts = list(block)
        blank = next((row for row, text in enumerate(texts) if row and not text), len(texts))
        options = next((row for row in range(1, blank) if _OPTION.match(texts[row])), blank)
        self._head, self._body = block[:options], block[blank:]
        self._options: dict[str, list[Line]] = {}
        value: list[Line] = []
        for line in parse.lines_of(block[options:blank]):
            if option := _OPTION.match(line.text):
                value = self._options[option[1]] = []
            value.append(line.cut(option.end() if option else 0))

    def replacement(self) -> list[Line] | str:
        """What a substitution that this directive defines stands for."""
        if self._name == "unicode":
            codes = " ".join(self._head).partition(" .. ")[0].split()
            try:
                return "".join(map(unicode_code, codes))
            except ValueError:
                return ""
        return self._parse.lines_of(self._head + self._body) if self._name == "replace" else ""

    def parts(self) -> Iterator[nodes.Element]:
        name, lines_of = self._name, self._parse.lines_of
        kind = _KINDS.get(name)
        if name == "include":
            yield from self._included()
        elif name == "index":
            yield IndexEntries([*self._head, *self._body])
        elif _CODE.fullmatch(name):
            yield Passage(self._options.get("caption", []), BlockKind.CAPTION)
            code = lines_of(self._head + self._body if name == "math" else self._body)
            yield Passage(code, BlockKind.CODE)
        elif _TITLED.fullmatch(name):
            yield Passage(lines_of(self._head), BlockKind.CAPTION)
            yield from self._csv() if name == "csv-table" else [self._content(self._body, kind)]
        elif _VERSION.fullmatch(name):
            self._head[0] = self._head[0].partition(" ")[2].lstrip()
            yield self._content(self._head + self._body, BlockKind.NOTE)
        elif name == "glossary":
            yield from self._glossary()
        elif _LAYOUT.fullmatch(name):
            yield self._content(self._body, kind)
        elif name in ADMONITIONS or name in _QUOTED or not self._head[0] or self._is_sentence():
            if not _NO_PROSE.fullmatch(name):
                yield self._content(self._head + self._body, kind)
        elif not _NO_PROSE.fullmatch(name):  # A signature and its description.
            yield Passage(lines_of(self._head), BlockKind.CODE)
            yield self._content(self._body, kind)

    def _is_sentence(self) -> bool:
        head = self._head[0]
        return head[0].isupper() and head.count(" ") > 2 and "(" not in head

    def _option(self, name: str) -> str:
        return Excerpt(self._options.get(name, [])).text.strip()

    def _glossary(self) -> Iterator[Region]:
        """Several terms may share a definition, and docutils would run them together."""
        body = self._body
        starts = [row for row, text in enumerate(body) if text and not text[0].isspace()]
        for start, end in pairwise([*starts, len(body)]):
            yield self._content(body[start:end], BlockKind.LIST_ITEM)

    def _csv(self) -> Iterator[Passage]:
        if name := self._option("file") or self._option("url"):
            self._parse.sources.notice(f"The table in {name} was not read.")
        for lines in (self._options.get("header", []), self._parse.lines_of(self._body)):
            for cell in Excerpt(lines).csv_cells():
                yield Passage(cell, BlockKind.CELL)

    def _included(self) -> Iterator[nodes.Element]:
        sources, name = self._parse.sources, "".join(self._head).strip()
        if name.startswith("<") or {"literal", "code"} & self._options.keys():
            return  # docutils' own lists of characters, or a listing.
        beside = sources.parts[self._parse.lines_of(self._head)[0].part].path
        if name.startswith("/") and sources.holds(name[1:], sources.request.folder / beside.name):
            name, beside = name[1:], sources.request.folder / beside.name  # As in Sphinx.
        if not (path := sources.resolve(name, beside)):
            return
        bounds = [self._option(key) for key in ("start-line", "end-line")]
        first, last = (int(n) if re.fullmatch(r"-?\d{1,9}", n) else None for n in bounds)
        whole = Excerpt(split_lines(*sources.open(path))[first:last])
        after, before = self._option("start-after"), self._option("end-before")
        start = whole.text.index(after) + len(after) if after in whole.text else 0
        end = whole.text.find(before, start) if before else -1
        lines = whole.lines(start, len(whole.text) if end < 0 else end)
        with sources.including(path, "".join((*bounds, after, before))):
            yield self._content(self._parse.input_from(lines), None)
