"""LaTeX's tokens, each with its place, and the arguments that they form.

pylatexenc tokenises. Its tree is of no use here: a macro that opens an environment, or a lone `$`
in a column's format, makes it swallow the rest of the file.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

from termdesk.readers import limits


class Kind(Enum):
    TEXT = auto()
    COMMAND = auto()
    BUILT_IN = auto()  # A command as it was before the author redefined it.
    SPECIAL = auto()  # Dashes, quotes, ties and column separators.
    OPEN = auto()
    CLOSE = auto()
    MATHS = auto()
    PARAGRAPH = auto()
    CODE = auto()
    ADDRESS = auto()
    LISTING = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    part: int
    start: int
    end: int
    depth: int = 0  # How many macros were expanded to give it. It maps to the outermost.

    def cut(self, left: int, right: int | None = None) -> "Token":
        text = self.text[left:right]
        if self.depth:
            return self._replace(text=text)
        return self._replace(text=text, start=self.start + left, end=self.start + left + len(text))

    @property
    def is_blank(self) -> bool:
        return self.kind is Kind.TEXT and not self.text.strip()


LISTINGS = frozenset(
    {"verbatim", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt", "algorithmic"}
)
_UNREAD = ("comment", "filecontents", "tikzpicture", "picture", "pspicture", "thebibliography")
_LINE_END = r"(?:\r\n?+|\n)"
_PLAIN = re.compile(
    rf"(?P<comment>%[^\r\n]*+(?:{_LINE_END}[ \t]*+(?![\r\n]))?)"
    rf"|(?P<paragraph>{_LINE_END}(?:[ \t]*{_LINE_END})+)"
    rf"|(?:[^\\{{}}$%&~\[\]#`'\r\n-]++|'(?!')|-(?!-)|{_LINE_END}(?![ \t]*[\r\n]))++"
    r"|#+\d?|[\[\]]|`(?!`)"
)
_RAW = re.compile(
    r"\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})"
    r"(?:\{(?P<braced>(?:[^{}\n]|\{[^{}\n]*\})*+)\}|(?P<mark>[^\w\s{])(?P<code>.{0,999}?)(?P=mark))"
    r"|\\(?:url|nolinkurl|path)\{(?P<address>[^{}]*)\}"
    r"|\\href\{[^{}]*\}"
    r"|\\begin\s*\{(?P<environment>(?P<name>\w+)\*?)\}(?!\})"
    r"|(?<![^\r\n])(?P<unread>\\iffalse\b)"
)
_LISTING_OPTIONS = re.compile(r"[ \t]*(?:\[(?:[^\[\]]|\[[^\[\]]*\])*+\])?(?:\{[\w+#-]*\})?\s*")
_CONDITIONAL = re.compile(r"\\(?:(?P<if>if(?!f\b|thenelse)[a-zA-Z]*)|(?P<else>else)|fi)\b")
_KINDS = {"brace_open": Kind.OPEN, "brace_close": Kind.CLOSE}
_OPTION_TOKENS = 200
_TO_TEXT = LatexNodes2Text()


@cache
def symbol(latex: str) -> str:
    """What an accent, a ligature or a named character prints."""
    return str(_TO_TEXT.latex_to_text(latex))


def is_symbol(name: str) -> bool:
    """Whether the command prints fixed characters, and takes no argument."""
    printed = getattr(_TO_TEXT.latex_context.get_macro_spec(name), "simplify_repl", None)
    return isinstance(printed, str) and "%" not in printed


def tokenise(part: int, text: str, listings: Iterable[str]) -> Iterator[Token]:
    walker = LatexWalker(text)
    state = walker.make_parsing_state()
    position = 0
    while position < len(text):
        start = position
        if plain := _PLAIN.match(text, start):
            position = plain.end()
            if plain.lastgroup != "comment":
                kind = Kind.PARAGRAPH if plain.lastgroup else Kind.TEXT
                yield Token(kind, plain[0], part, start, position)
            continue
        raw = _RAW.match(text, start)
        if raw and raw["name"] in (None, *listings, *_UNREAD):
            kind, left, right, position = _raw_extent(raw)
            if left < right:
                yield Token(kind, text[left:right], part, left, right)
            continue
        try:
            found = walker.get_token(start, environments=False, parsing_state=state)
        except LatexWalkerEndOfStream:
            return
        position = found.pos + found.len - len(found.post_space)
        yield Token(_kind(found), text[start:position], part, start, position)


def _kind(found: Any) -> Kind:
    if found.tok.startswith("mathmode"):
        return Kind.MATHS
    return {"macro": Kind.COMMAND, "specials": Kind.SPECIAL, **_KINDS}.get(found.tok, Kind.TEXT)


def _raw_extent(raw: re.Match[str]) -> tuple[Kind, int, int, int]:
    """The kind and range of text in which TeX's special characters are plain, and where it ends."""
    text = raw.string
    if raw["environment"]:
        closer = rf"\end{{{raw['environment']}}}"
        options = _LISTING_OPTIONS.match(text, raw.end())
        end = text.find(closer, raw.end())
        if end < 0:
            raise UnclosedError(raw[0], raw.start())
        start = options.end() if options and raw["name"] not in _UNREAD else end
        return Kind.LISTING, start, end, end + len(closer)
    if raw["unread"]:
        depth = 0
        for mark in _CONDITIONAL.finditer(text, raw.start()):
            depth += 1 if mark["if"] else -(depth == 1 or not mark["else"])
            if depth == 0:
                return Kind.TEXT, 0, 0, mark.end()
        raise UnclosedError(raw[0], raw.start())
    if raw.lastgroup is None:
        return Kind.TEXT, 0, 0, raw.end()
    kind = Kind.ADDRESS if raw.lastgroup == "address" else Kind.CODE
    return kind, *raw.span(raw.lastgroup), raw.end()


class UnclosedError(Exception):
    """Everything after the opener would be lost."""

    def __init__(self, opener: str, start: int) -> None:
        super().__init__(opener, start)
        self.opener = opener
        self.start = start


class Stream:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self._tokens = iter(tokens)
        self._ahead: list[Token] = []

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Token:
        return self._ahead.pop() if self._ahead else next(self._tokens)

    def push(self, tokens: list[Token]) -> None:
        self._ahead += reversed(tokens)

    def close(self) -> None:
        self._tokens, self._ahead = iter(()), []

    def peek(self) -> Token | None:
        if token := next(self, None):
            self._ahead.append(token)
        return token

    def skip(self, pattern: str) -> str:
        """Drop and return what `pattern` matches at the start of the coming text."""
        token = self.peek()
        if not token or token.kind is not Kind.TEXT or not (match := re.match(pattern, token.text)):
            return ""
        self._ahead.pop()
        if match.end() < len(token.text):
            self._ahead.append(token.cut(match.end()))
        return match[0]

    def argument(self) -> list[Token]:
        """What braces enclose, or else one character or command."""
        first = next((token for token in self if not token.is_blank), None)
        if first is None:
            return []
        if first.kind in (Kind.CLOSE, Kind.PARAGRAPH):
            self.push([first])
            return []
        if first.kind is Kind.TEXT and not first.text.startswith("#"):
            first = first.cut(len(first.text) - len(first.text.lstrip()))
            self.push([first.cut(1)] if len(first.text) > 1 else [])
            return [first.cut(0, 1)]
        if first.kind is not Kind.OPEN:
            return [first]
        tokens: list[Token] = []
        depth = 1
        for token in self:
            depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
            if depth == 0:
                return tokens
            if depth > limits.NESTING:  # Now, not after each level has been scanned again.
                raise RecursionError
            tokens.append(token)
        raise UnclosedError("{", first.start)

    def option(self) -> list[Token] | None:
        """What square brackets enclose, if they come next."""
        tokens: list[Token] = []
        opened = depth = 0
        for token in self:
            tokens.append(token)
            depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
            if not opened and token[:2] == (Kind.TEXT, "["):
                opened = len(tokens)
            elif opened and depth == 0 and token[:2] == (Kind.TEXT, "]"):
                return tokens[opened:-1]
            elif not (opened or token.is_blank) or depth < 0 or len(tokens) > _OPTION_TOKENS:
                break
        self.push(tokens)
        return None

    def word(self) -> str:
        """An argument as it was typed."""
        return as_typed(self.argument()).strip()

    def discard(self, shape: str) -> None:
        """Drop arguments: one in braces for each `{`, and any in square brackets before them."""
        self.skip(r"\*")
        for mark in shape:
            while self.option() is not None:
                pass
            if mark == "{":
                self.argument()


def as_typed(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)
