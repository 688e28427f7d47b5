"""Markdown and MDX."""

import re
from collections.abc import Iterator
from typing import Literal

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from termdesk.domain.document import BlockKind, Document, Style
from termdesk.readers.excerpt import Excerpt, Line, split_lines
from termdesk.readers.flow import ADMONITIONS, Flow
from termdesk.readers.markdown.inline import InlineReader
from termdesk.readers.markdown.syntax import parser
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

_FRONT_MATTER = re.compile(
    r"\s*(?:---[ \t]*\n(?:[ \t]*\n|#.*\n)*+(?:[\w\"'-][\w\"' -]*:(?s:.*?)\n)??(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+)[ \t]*(?=\n|\Z)"
)
_CELL = re.compile(r"(?:[^|\\]++|\\.?)++")
_ALERT = re.compile(r"\[![A-Za-z]+\][+-]?\s*")
# Writers borrow the quotation's indent for their own notes.
_ASIDE = re.compile(r"(?i)\W*(?:note|warning|caution|important|tip|danger|hint|example)s?\b")
_TASK = re.compile(r"\[[ xX]\]\s+")
_CONTENTS_ENTRY = re.compile(r"[\d. ]*\[[^\[\]]+\]\(#[^()\s]*\)")
_BOX_LABEL = re.compile(r"[\s!?+=]*(?:\{?\s*\.?(?P<name>[\w-]+)\}?)?")
_BOX_TITLE = re.compile(r'"(.*)"|\[(.*)\]|^([^{}]*)$')
_CONTAINERS = {
    "list_item_open": BlockKind.LIST_ITEM,
    "dt_open": BlockKind.LIST_ITEM,
    "dd_open": BlockKind.LIST_ITEM,
    "blockquote_open": BlockKind.QUOTATION,
    "footnote_reference_open": BlockKind.NOTE,
}


def read(request: Request) -> Document:
    sources = Sources(request)
    lines = split_lines(*sources.open(request.path))
    text = "\n".join(line.text for line in lines)
    if front_matter := _FRONT_MATTER.match(text):
        lines, text = lines[front_matter[0].count("\n") :], text[front_matter.end() :]
    mdx = request.path.suffix.lower() == ".mdx"
    flow = Flow()
    inline = InlineReader(flow, text, mdx)
    state = _GuardedState(text, parser(mdx), inline.env, [])
    state.sources = sources
    state.md.block.tokenize(state, 0, state.lineMax)
    _BlockReader(lines, flow, inline).read(state.tokens)
    return sources.document(flow.finish())


class _GuardedState(StateBlock):
    sources: Sources
    depth = 0

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if tag in ("li", "dd", "blockquote", "div"):
            self.depth += nesting
        self.sources.check_nesting(max(self.depth, self.level // 2 - 2))
        return super().push(ttype, tag, nesting)


class _BlockReader:
    def __init__(self, lines: list[Line], flow: Flow, inline: InlineReader) -> None:
        self._lines = lines
        self._flow = flow
        self._inline = inline
        self._kinds = [BlockKind.PARAGRAPH]

    def read(self, tokens: list[Token]) -> None:
        for position, token in enumerate(tokens):
            if token.nesting > 0:
                self._kinds.append(_CONTAINERS.get(token.type, self._kinds[-1]))
                if token.type.startswith("container_"):
                    self._box(token)
            elif token.nesting < 0:
                self._kinds.pop()
            elif token.type == "inline":
                self._prose(self._source(token), tokens[position - 1], tokens[position - 2])
            elif token.type == "html_block":
                self._inline.read(Excerpt(self._source(token)), self._kinds[-1])
            elif token.type == "row":
                for cell in _cells(self._source(token)[0]):
                    self._inline.read(Excerpt([cell]), BlockKind.CELL)
            elif token.type in ("fence", "code_block", "math_block", "math_block_label"):
                self._flow.code(self._source(token))

    def _source(self, token: Token) -> list[Line]:
        """A token's content, which is what is left of its lines after their markers."""
        assert token.map
        row = token.map[0] + (token.type == "fence")
        stop = max(token.map[1], row + 1)
        found = []
        for text in token.content.split("\n") if token.content else ():
            words = text.strip()
            while row < stop and words not in self._lines[row].text:
                row += 1  # The parser strips a first line of no-break spaces.
            if row < stop:
                line = self._lines[row]
                if line.text.endswith(text):
                    found.append(line.cut(len(line.text) - len(text)))
                else:
                    start = line.text.rfind(words)
                    found.append(line.cut(start, start + len(words)))
            row += 1
        return found

    def _prose(self, lines: list[Line], opener: Token, container: Token) -> None:
        if not lines:
            return
        if opener.type == "heading_open":
            self._inline.read(Excerpt(lines), BlockKind.HEADING, int(opener.tag[1]))
            return
        label = None
        if container.type == "list_item_open":
            if len(lines) == 1 and _CONTENTS_ENTRY.fullmatch(lines[0].text):
                return
            label = _TASK.match(lines[0].text)
        elif container.type == "blockquote_open":
            label = _ALERT.match(lines[0].text)
            if label or _ASIDE.match(lines[0].text):
                self._kinds[-2:] = [BlockKind.NOTE] * 2
        if label:
            lines[0] = lines[0].cut(label.end())
        styles = (Style.BOLD,) if opener.type == "dt_open" else ()
        self._inline.read(Excerpt(lines), self._kinds[-1], styles=styles)

    def _box(self, token: Token) -> None:
        """A note or a tab. Its first line may give a title after the label."""
        assert token.map
        line = self._lines[token.map[0]]
        line = line.cut(line.text.rindex(token.info))
        label = _BOX_LABEL.match(line.text)
        assert label
        words = (label["name"] or "").lower().split("-")
        if token.info[0] in "!?" or ADMONITIONS.intersection(words):
            self._kinds[-1] = BlockKind.NOTE
        line = line.cut(label.end()).stripped()
        if (title := _BOX_TITLE.search(line.text[:1000])) and title.lastindex:
            self._inline.read(Excerpt([line.cut(*title.span(title.lastindex))]), BlockKind.CAPTION)


def _cells(row: Line) -> Iterator[Line]:
    return (row.cut(*cell.span()).stripped() for cell in _CELL.finditer(row.text))
