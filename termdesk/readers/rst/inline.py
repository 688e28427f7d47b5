"""Inline reStructuredText: emphasis, links, roles and substitutions."""

import re
from collections.abc import Iterator
from html.entities import html5
from types import SimpleNamespace
from typing import Any

from docutils import nodes
from docutils.parsers.rst import languages, states

from termdesk.domain.document import Style
from termdesk.readers.excerpt import Excerpt
from termdesk.readers.flow import Flow, Styles
from termdesk.readers.rst.parsing import Parse

_MARKUP = re.compile(r"[*`|\\]|_(?![^\W_])")
# docutils' time grows with the square of a paragraph's length, so long ones go in by sentences.
_STRETCH = re.compile(r".{1,3000}(?:\Z|\.\s(?=[A-Z]))|.{1,3000}\s|.{1,3000}", re.DOTALL)
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_TARGET = re.compile(r"(?:^|\s)<([^<>]+)>\Z")
_ENTRY_TYPE = re.compile(r"\s*!?\s*(single|pair|triple|see|seealso):")
_PROSE_ROLES = re.compile(
    r"term|abbr(?:eviation)?|ac(?:ronym)?|guilabel|menuselection|su[bp](?:er)?(?:script)?|index"
)
_LINK_ROLES = re.compile(r"ref|doc|numref|download|any|eq|pep|rfc")
_ROLE_STYLES = {
    **dict.fromkeys(("", "t", "title", "title-reference", "dfn", "emphasis"), Style.ITALIC),
    "strong": Style.BOLD,
    "math": Style.MATHS,
}
_SUBSTITUTION_BYTES = 500  # What one counts for, so that a runaway one is stopped soon.


class _Role(nodes.Inline, nodes.Element):
    pass


def _role(rawsource: str, _text: str, role: str, _line: int) -> tuple[list[_Role], list[Any]]:
    return [_Role(rawsource, name=role.lower().removeprefix("std:"))], []


def mark_entry(flow: Flow, entry: str) -> None:
    """One line of Sphinx's index notation."""
    typed = _ENTRY_TYPE.match(entry)
    if not typed:
        for heading in entry.split(","):
            flow.index(heading.strip().removeprefix("!").split(";", 1))
        return
    words = [word.strip() for word in entry[typed.end() :].strip().removeprefix("!").split(";")]
    match typed[1], words:
        case "pair", [first, second]:
            flow.index((first, second))
            flow.index((second, first))
        case "triple", [first, second, third]:
            flow.index((first, f"{second} {third}"))
            flow.index((second, f"{third}, {first}"))
            flow.index((third, f"{first} {second}"))
        case "see", [heading, other]:
            flow.index((heading,), see=other)
        case "seealso", [heading, other]:
            flow.index((heading,), see_also=other)
        case _:
            flow.index(words)


class InlineReader:
    def __init__(self, flow: Flow, parse: Parse) -> None:
        self._flow = flow
        self._parse = parse
        self._depth = 0
        inliner: Any = states.Inliner()
        inliner.init_customizations(parse.tree.settings)
        inliner.interpreted = _role
        inliner.implicit_dispatch = []  # The block builder finds addresses.
        self._inliner = inliner

    def read(self, excerpt: Excerpt, styles: Styles = ()) -> None:
        if not _MARKUP.search(excerpt.text):
            self._flow.copy(excerpt, styles=styles)
            return
        done = 0
        for node in self._nodes(excerpt.text):
            if isinstance(node, nodes.Text):
                raw = str(node).replace("\0", "\\")
            elif isinstance(node, nodes.target) and not node.children:
                continue  # The address in a link that was just read.
            else:
                raw = node.rawsource.replace("\0", "\\")
            start = excerpt.text.find(raw, done)
            if start >= 0:
                self._text(excerpt, done, start, styles)
                done = start + len(raw)
                self._node(node, excerpt, start, done, styles)
        self._text(excerpt, done, len(excerpt.text), styles)

    def _nodes(self, text: str) -> Iterator[Any]:
        # A document of its own, since docutils compares each new link with all before it.
        tree = self._parse.tree
        document = nodes.document(tree.settings, tree.reporter)
        memo = SimpleNamespace(document=document, language=languages.get_language("en"))
        for stretch in _STRETCH.findall(text):
            yield from self._inliner.parse(stretch, 1, memo, document)[0]

    def _node(self, node: Any, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        raw = excerpt.text[start:end]
        match node:
            case nodes.emphasis():
                self._text(excerpt, start + 1, end - 1, (*styles, Style.ITALIC))
            case nodes.strong():
                self._text(excerpt, start + 2, end - 2, (*styles, Style.BOLD))
            case nodes.literal():
                self._flow.copy(excerpt, start + 2, end - 2, (*styles, Style.CODE))
            case nodes.footnote_reference() | nodes.citation_reference():
                pass
            case nodes.substitution_reference() | nodes.reference() if raw[0] == "|":
                self._substitute(excerpt, start, start + raw.rindex("|") + 1, styles)
            case nodes.reference() if raw[0] != "`":
                self._text(excerpt, start, start + len(raw.rstrip("_")), styles)
            case nodes.reference() | nodes.target() | _Role():
                role = node["name"] if isinstance(node, _Role) else "term"
                self._quoted(
                    role, excerpt, start + raw.index("`") + 1, start + raw.rindex("`"), styles
                )
            case _:
                self._text(excerpt, start, end, styles)

    def _quoted(self, role: str, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        words = excerpt.text[start:end]
        target = _TARGET.search(words)
        if role == "index":
            mark_entry(self._flow, target[1] if target else f"single: {words}")
        elif role in ("pep", "rfc") and not target:
            self._flow.spell(f"{role.upper()} ", excerpt, start - 1, start, (Style.ADDRESS,))
        style: Style | None
        if role in _ROLE_STYLES:
            style, target = _ROLE_STYLES[role], None
        elif _PROSE_ROLES.fullmatch(role):
            style = Style.ADDRESS if target and not target.start() else None
        elif _LINK_ROLES.fullmatch(role):
            style = None if target else Style.ADDRESS
        else:
            style = Style.CODE
        if target:
            left, right = (0, target.start()) if target.start() else target.span(1)
            start, end = start + left, start + right
        elif style is not Style.MATHS and words[:1] in "~!":
            start += 1
        styles += (style,) if style else ()
        if style is Style.MATHS:
            self._flow.copy(excerpt, start, end, styles)
        else:
            self._text(excerpt, start, end, styles)

    def _text(self, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        for escape in _ESCAPE.finditer(excerpt.text, start, end):
            self._flow.copy(excerpt, start, escape.start(), styles)
            if escape[1].strip():
                self._flow.spell(escape[1], excerpt, *escape.span(), styles)
            start = escape.end()
        self._flow.copy(excerpt, start, end, styles)

    def _substitute(self, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        name = " ".join(excerpt.text[start + 1 : end - 1].split())
        meaning = self._parse.substitutions.get(name.lower(), html5.get(f"{name};"))
        if meaning is None:  # Defined in the project's conf.py, which is never run.
            self._flow.copy(excerpt, start + 1, end - 1, (*styles, Style.CODE))
        elif isinstance(meaning, str):
            self._parse.sources.spend(len(meaning))
            self._flow.spell(meaning, excerpt, start, end, styles)
        else:
            replacement = Excerpt(meaning)
            self._depth += 1
            self._parse.sources.check_nesting(self._depth)
            self._parse.sources.spend(_SUBSTITUTION_BYTES + len(replacement.text))
            with self._flow.standing_for(excerpt, start, end):
                self.read(replacement, styles)
            self._depth -= 1
