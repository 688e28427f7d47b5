"""markdown-it, taught what documentation sites add to CommonMark."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from termdesk.readers import limits
from termdesk.readers.flow import ADMONITIONS

BlockRule = Callable[[StateBlock, int, int, bool], bool]

_BRACES = r"\{(?:[^{}]++|" * 8 + "(?!)" + r")*+\}" * 8
_TAG = rf"""</?(?:[A-Za-z][\w.-]*+(?:\s(?:[^<>{{}}"']++|"[^"]*"|'[^']*'|{_BRACES})*+)?/?)?>"""
_TEMPLATE = r"\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{(?::\s*[.#]|:[\w-]+[=}]|\s?[.#][A-Za-z])[^{}]*+\}?"
# Pandoc's rule, made stricter for prices: "$5 each ($)" and "US$5 or C$6" are prose.
_MATHS = re.compile(
    r"\$\$[^$]++\$\$|\$`[^`]++`\$"
    r"|(?<![^\W_])\$(?![\s$),.;]|\d[\d,.]*+\w*+[,.;:)]*\s+[^\W\d]{2})"
    r"(?:[^$\\`]|\\.)++(?<![\s(/])\$(?!(?!th\b|s\b)[^\W_])"
)
_ROLE = re.compile(r"\{([a-z][\w:-]*)\}`([^`]+)`")
_RAW_ELEMENT = re.compile(r"<(pre|script|style|nav|svg|math)\b[^<>]*>")
_IMPORT = re.compile(
    r"import\s(?:(?:[\w$*, ]|\{[\w\s$,]*+\}){1,200}\sfrom\s)?"
    r"""(['"])[^'"\s]+\1;?[ \t]*(?://.*)?(?=\n|\Z)"""
)
_EXPORT = re.compile(
    rf"export\s(?=const|let|var|function|async|default|class|[{{*])(?:{_BRACES}|.|\n(?=.))*+"
)
_LEFTOVER = re.compile(r"(?::{3,}|={3,}|\[TOC\]|\[\[_?(?i:toc)_?\]\])[ \t]*(?=\n|\Z)")
_BOX = re.compile(r"(?:(?:!!!|\?\?\?\+?) *[\w-]+|===\+? +(?=\"))")
_INTERRUPTS = ["paragraph", "reference", "blockquote"]


@cache
def parser(mdx: bool) -> MarkdownIt:
    # markdown-it drops what lies deeper than its limit, so the reader's own comes first.
    md = MarkdownIt("commonmark", {"maxNesting": 3 * limits.NESTING}).enable("table")
    md.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    md.use(deflist_plugin).use(dollarmath_plugin, allow_blank_lines=False)
    md.use(container_plugin, "colons", validate=lambda title, _: bool(title.strip()))
    md.use(container_plugin, "myst", marker="`", validate=_is_myst_note)
    rules = md.block.ruler
    rules.at("table", _table, {"alt": ["paragraph", "reference"]})
    rules.before("fence", "box", _box, {"alt": _INTERRUPTS})
    rules.before("fence", "leftover", _lines_of(_LEFTOVER, "ignored"), {"alt": _INTERRUPTS})
    rules.before("table", "import", _lines_of(_IMPORT, "ignored"))
    if mdx:
        tags = re.compile(rf"(?:(?:{_TAG}|{_BRACES}|<!--(?s:.{{0,9999}}?)-->)[ \t]*)++(?=\n|\Z)")
        rules.before("table", "export", _lines_of(_EXPORT, "ignored"))
        rules.at("html_block", _lines_of(tags, "html_block"), {"alt": _INTERRUPTS})
        rules.at("code", _indented_children)
    return md


@cache
def inline_parser(mdx: bool) -> MarkdownIt:
    md = MarkdownIt("commonmark").enable("strikethrough").disable("fragments_join")
    md.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    rules = md.inline.ruler
    rules.before("escape", "maths", _token_for(_MATHS, "maths"))
    rules.before("html_inline", "raw_element", _raw_element)
    rules.push("role", _token_for(_ROLE, "role"))
    rules.push("template", _token_for(re.compile(_BRACES if mdx else _TEMPLATE), "template"))
    if mdx:
        rules.push("jsx", _token_for(re.compile(_TAG), "html_inline"))
    md.inline.terminator_re = re.compile(r"[\n!$&*<\[\\\]_`{~]")
    return md


def _is_myst_note(title: str, _marker: str) -> bool:
    return title.startswith("{") and title[1:].partition("}")[0] in ADMONITIONS


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _table(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Keeps each row whole, since the parser drops cells beyond the header's."""
    before = len(state.tokens)
    if not rules_block.table(state, first, stop, silent):
        return False
    rows = [token for token in state.tokens[before:] if token.type == "tr_open"]
    state.tokens[before:] = rows
    for row in rows:
        assert row.map
        row.type, row.nesting = "row", 0
        row.content = state.src[_start(state, row.map[0]) : state.eMarks[row.map[0]]]
    return True


def _lines_of(pattern: re.Pattern[str], kind: str) -> BlockRule:
    def rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
        match = pattern.match(state.src, _start(state, first), state.eMarks[stop - 1])
        if not match or state.is_code_block(first):
            return False
        if not silent:
            state.line = first + match[0].count("\n") + 1
            token = state.push(kind, "", 0)
            token.map = [first, state.line]
            token.content = state.getLines(first, state.line, state.blkIndent, False)
        return True

    return rule


def _indented_children(state: StateBlock, first: int, stop: int, _silent: bool) -> bool:
    """Reads indented lines as blocks, where CommonMark would see code."""
    if first >= stop or not state.is_code_block(first):
        return False
    outer, state.blkIndent = state.blkIndent, state.sCount[first]
    state.push("children_open", "div", 1)
    state.md.block.tokenize(state, first, stop)
    state.push("children_close", "div", -1)
    state.blkIndent = outer
    return True


def _box(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """MkDocs' notes (`!!! tip "Title"`) and tabs (`=== "Title"`)."""
    if not _BOX.match(state.src, _start(state, first)):
        return False
    if not silent:
        token = state.push("container_box_open", "div", 1)
        token.map = [first, first + 1]
        token.info = state.src[_start(state, first) : state.eMarks[first]]
        state.line = first + 1
        _indented_children(state, state.skipEmptyLines(first + 1), stop, silent)
        state.push("container_box_close", "div", -1)
    return True


def _take(state: StateInline, end: int, kind: str, silent: bool) -> bool:
    if not silent:
        state.push(kind, "", 0).content = state.src[state.pos : end]
    state.pos = end
    return True


def _token_for(pattern: re.Pattern[str], kind: str) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        return match is not None and _take(state, match.end(), kind, silent)

    return rule


def _raw_element(state: StateInline, silent: bool) -> bool:
    """An HTML element that holds no prose."""
    match = _RAW_ELEMENT.match(state.src, state.pos, state.posMax)
    if not match or state.html_terminator_last(closer := f"</{match[1]}>") < state.pos:
        return False
    end = state.src.find(closer, state.pos, state.posMax)
    return end > 0 and _take(state, end + len(closer), f"{match[1]}_element", silent)
