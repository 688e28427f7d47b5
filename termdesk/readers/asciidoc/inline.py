"""Inline AsciiDoc: emphasis, macros, attribute references and index terms."""

import html
import re

from termdesk.domain.document import Style
from termdesk.readers.excerpt import Excerpt, Line
from termdesk.readers.flow import Flow, Styles
from termdesk.readers.sources import Sources

# Every search for a closing mark is bounded, so that stray marks cannot make reading quadratic.
_BRACKETS = r"(?:[^\[\]\\]|\\.|\[[^\[\]]{0,500}\]){0,5000}+"
_ROLE = r"(?:\[[\w.#% -]{1,80}\])?"
_MARKUP = re.compile(
    rf"""
      \\(?P<escaped>\*\*|__|``|\(\(\(?|<<|[*_`\#+^~{{\[\]|])
    | \(\(\((?P<hidden_term>.{{1,500}}?)\)\)\)(?!\))
    | \(\((?!\()(?P<term>.{{1,500}}?)\)\)(?!\))
    | (?P<anchor>\[\[\[?[^\W\d][^\[\]]{{0,200}}\]\]\]?|(?<=\s)\+(?=\n|\Z))
    | <<(?P<label>[\w\#][^<>,]{{0,200}})(?:,\s*(?P<wording>[^<>]{{0,500}}))?>>
    | (?:(?P<macro>footnote(?:ref)?|indexterm2?|pass|stem|latexmath|asciimath)
        | \b(?P<link>image|icon|anchor|kbd|btn|menu|xref|link|mailto|https?|ftp|irc|file)
      ):(?P<target>[^\s\[\]]{{0,2000}}+)\[(?P<content>{_BRACKETS})\]
    | \{{[\w-]+\}}[^\s\[\]]{{0,500}}+(?<=[\w/}}])\[(?!\[)(?P<linked>{_BRACKETS})\]
    | <?(?P<address>\b(?:https?|ftp)://[^\s\[\]<>]*[\w/])>?
    | \{{(?P<attribute>\w[\w-]*)\}}
    | (?P<entity>&(?:[a-zA-Z]{{2,10}}|\#\d{{2,6}}|\#x[\da-fA-F]{{2,5}});)
    | \+\+\+(?P<html>.{{0,2000}}?)\+\+\+
    | (?P<quote>["'])`(?P<quoted>\S(?:[^`]{{0,1000}}?\S)?)`(?P=quote)
    | (?P<apostrophe>(?<=\w)`'(?!`))
    | {_ROLE}(?P<double>\*\*|__|``|\#\#|(?<![Cc])\+\+)(?P<loose>\S.{{0,1000}}?)(?P=double)
    | (?<![\w;:}}]){_ROLE}(?P<single>[*_`\#+])(?P<tight>\S|\S.{{0,1000}}?\S)(?P=single)
      (?:(?!\w)|(?=footnote:|indexterm:))
    | (?P<script>[~^])(?P<raised>[^\s~^]{{1,100}})(?P=script)
    """,
    re.VERBOSE | re.DOTALL,
)
_HINT = re.compile(r"[\\\[{*_`#+~^&<]|\(\(")
_TERMS = re.compile(r'\s*"([^"]*)"|([^,]+)')
_SEE = re.compile(r"\s(>>|&>)\s|,\s*(see|see-also)=")
_LINK_OPTIONS = re.compile(r'"?(.*?)"?\^?(?:,\s*[\w-]+=.*)?\Z', re.DOTALL)
_HTML_TEXT = re.compile(r"<[^<>]*>|([^<]+)")
_STYLES = {"*": (Style.BOLD,), "_": (Style.ITALIC,), "`": (Style.CODE,), "#": ()}
_CHARACTERS = {
    **dict.fromkeys(("empty", "blank", "zwsp", "wj"), ""),
    **{"sp": " ", "nbsp": " ", "plus": "+", "vbar": "|", "amp": "&", "lt": "<", "gt": ">"},
    **{"startsb": "[", "endsb": "]", "caret": "^", "asterisk": "*", "tilde": "~", "deg": "°"},
    **{"backslash": "\\", "backtick": "`", "apos": "'", "quot": '"', "cpp": "C++", "pp": "++"},
    **{"lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "two-colons": "::"},
}
_REFERENCE_BYTES = 200  # What one counts for, so that a runaway attribute is stopped soon.


class InlineReader:
    def __init__(self, flow: Flow, sources: Sources) -> None:
        self.attributes: dict[str, Excerpt] = {}
        self._flow = flow
        self._sources = sources
        self._expanding: set[str] = set()
        self._depth = 0

    def read(self, lines: list[Line], styles: Styles = ()) -> None:
        excerpt = Excerpt(lines)
        self._read(excerpt, 0, len(excerpt.text), styles)

    def _read(self, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        self._depth += 1
        self._sources.check_nesting(self._depth)
        # A slice of its own, so that marks at the edge of "*_both_*" see no neighbours.
        text, done = excerpt.text[start:end], 0
        inner = excerpt if len(text) == len(excerpt.text) else Excerpt(excerpt.lines(start, end))
        for match in _MARKUP.finditer(inner.text) if _HINT.search(text) else ():
            self._flow.copy(inner, done, match.start(), styles)
            self._markup(match, inner, styles)
            done = match.end()
        self._flow.copy(inner, done, len(inner.text), styles)
        self._depth -= 1

    def _markup(self, match: re.Match[str], excerpt: Excerpt, styles: Styles) -> None:
        flow, found = self._flow, match.lastgroup
        assert found
        start, end = match.span(found)
        match found:
            case "escaped":
                flow.spell(match[found], excerpt, *match.span(), styles)
            case "entity":
                flow.spell(html.unescape(match[0]), excerpt, start, end, styles)
            case "apostrophe":
                flow.spell("’", excerpt, start, end, styles)
            case "hidden_term":
                self._index(excerpt, start, end)
            case "term":
                self._visible_term(excerpt, start, end, styles)
            case "label" | "address":
                flow.copy(excerpt, start, end, (*styles, Style.ADDRESS))
            case "wording" | "raised":
                self._read(excerpt, start, end, styles)
            case "content":
                self._macro(match, excerpt, styles)
            case "linked":
                self._link_text(excerpt, start, end, styles)
            case "attribute":
                self._attribute(match, excerpt, styles)
            case "html":
                self.html_text(excerpt, start, end, styles)
            case "quoted":
                opening, closing = "“”" if match["quote"] == '"' else "‘’"
                flow.spell(opening, excerpt, start - 2, start, styles)
                self._read(excerpt, start, end, styles)
                flow.spell(closing, excerpt, end, end + 2, styles)
            case "loose" | "tight":
                mark = (match["double"] or match["single"])[0]
                if mark == "+":
                    flow.copy(excerpt, start, end, styles)
                else:
                    self._read(excerpt, start, end, (*styles, *_STYLES[mark]))

    def html_text(self, excerpt: Excerpt, start: int, end: int, styles: Styles = ()) -> None:
        for text in _HTML_TEXT.finditer(excerpt.text, start, end):
            if text[1]:
                self._flow.copy(excerpt, *text.span(), styles)

    def _macro(self, match: re.Match[str], excerpt: Excerpt, styles: Styles) -> None:
        flow = self._flow
        start, end = match.span("content")
        match match["macro"] or match["link"]:
            case "footnote" | "footnoteref":
                flow.footnote(lambda: self._read(excerpt, start, end, ()))
            case "indexterm":
                self._index(excerpt, start, end)
            case "indexterm2":
                self._visible_term(excerpt, start, end, styles)
            case "pass":
                self.html_text(excerpt, start, end, styles)
            case "stem" | "latexmath" | "asciimath":
                flow.copy(excerpt, start, end, (*styles, Style.MATHS))
            case "kbd":
                flow.copy(excerpt, start, end, (*styles, Style.CODE))
            case "image" | "icon" | "anchor":
                pass
            case "menu":
                flow.copy(excerpt, *match.span("target"), styles)
                if start < end:
                    flow.spell(" > ", excerpt, start - 1, start, styles)
                    self._read(excerpt, start, end, styles)
            case name if start == end:
                left = match.start("target" if name in ("xref", "link") else 0)
                flow.copy(excerpt, left, match.end("target"), (*styles, Style.ADDRESS))
            case _:
                self._link_text(excerpt, start, end, styles)

    def _link_text(self, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        if words := _LINK_OPTIONS.match(excerpt.text, start, end):
            self._read(excerpt, *words.span(1), styles)

    def _attribute(self, match: re.Match[str], excerpt: Excerpt, styles: Styles) -> None:
        name = match["attribute"].lower()
        if name in self.attributes and name not in self._expanding:
            value = self.attributes[name]
            self._sources.spend(_REFERENCE_BYTES + len(value.text))
            self._expanding.add(name)
            with self._flow.standing_for(excerpt, *match.span()):
                self._read(value, 0, len(value.text), styles)
            self._expanding.remove(name)
        elif name in _CHARACTERS:
            self._flow.spell(_CHARACTERS[name], excerpt, *match.span(), styles)
        else:  # The build may supply it.
            self._flow.copy(excerpt, *match.span("attribute"), (*styles, Style.CODE))

    def _plain(self, excerpt: Excerpt, start: int, end: int) -> str:
        return self._flow.text_of(lambda: self._read(excerpt, start, end, ())).strip('"')

    def _visible_term(self, excerpt: Excerpt, start: int, end: int, styles: Styles) -> None:
        self._read(excerpt, start, self._index(excerpt, start, end, whole=True), styles)

    def _index(self, excerpt: Excerpt, start: int, end: int, whole: bool = False) -> int:
        """Mark an entry, and tell where its headings end."""
        see = see_also = None
        if pointer := _SEE.search(excerpt.text, start, end):
            other = self._plain(excerpt, pointer.end(), end)
            instead = (pointer[1] or pointer[2]) in (">>", "see")
            see, see_also = (other, None) if instead else (None, other)
            end = pointer.start()
        terms = _TERMS.finditer(excerpt.text, start, end)
        spans = [(start, end)] if whole else [term.span(term.lastindex or 0) for term in terms]
        self._flow.index([self._plain(excerpt, *span) for span in spans], see, see_also)
        return end
