"""LaTeX, read token by token as TeX does, and never run."""

import re
from pathlib import Path
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Document, Style
from termdesk.domain.errors import FileError
from termdesk.readers.flow import Flow, Styles
from termdesk.readers.latex import index
from termdesk.readers.latex import vocabulary as known
from termdesk.readers.latex.macros import Macros
from termdesk.readers.latex.tokens import (
    LISTINGS,
    Kind,
    Stream,
    Token,
    UnclosedError,
    as_typed,
    is_symbol,
    symbol,
    tokenise,
)
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources, line_starts

_MATHS_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_LENGTH = r"\s*=?\s*-?\d*\.?\d+(?:pt|em|ex|mm|cm|in)\b"


class _Scope(NamedTuple):
    kind: BlockKind = BlockKind.PARAGRAPH
    styles: Styles = ()
    environment: str = ""  # Empty for braces.
    is_argument: bool = False


def read(request: Request) -> Document:
    reader = _Reader(Sources(request))
    reader.read_file(request.path)
    return reader.sources.document(reader.flow.finish())


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.flow = Flow()
        self._macros = Macros(sources)
        self._listings = set(LISTINGS)
        self._scopes = [_Scope()]
        self._stream = Stream(())
        self._in_preamble = False

    def read_file(self, path: Path) -> None:
        part, text = self.sources.open(path)
        try:
            self._play(Stream(tokenise(part, text, self._listings)))
        except UnclosedError as error:
            if path.suffix == ".sty":  # Packages change TeX's syntax, and hold no prose to lose.
                return
            line = len(line_starts(text[: error.start]))
            raise FileError(path, f"never closes the {error.opener} on line {line}") from None

    def _play(self, stream: Stream) -> None:
        outer, self._stream = self._stream, stream
        try:
            for token in stream:
                if token.kind in (Kind.COMMAND, Kind.BUILT_IN):
                    self._command(token)
                elif not self._in_preamble:
                    self._content(token)
        finally:
            self._stream = outer

    def _group(self, tokens: list[Token], *styles: Style, kind: BlockKind | None = None) -> None:
        depth, outer = len(self._scopes), self._scopes[-1]
        self._enter(_Scope(kind or outer.kind, (*(() if kind else outer.styles), *styles), "{"))
        self._play(Stream(tokens))
        del self._scopes[depth:]

    def _enter(self, scope: _Scope) -> None:
        self._scopes.append(scope)
        self.sources.check_nesting(len(self._scopes) - 1)

    def _new_block(self) -> None:
        self.flow.begin(self._scopes[-1].kind)

    def _write(self, text: str, token: Token, *styles: Style) -> None:
        styles += self._scopes[-1].styles
        self.flow.builder.add(text, token.part, token.start, token.end, styles)

    def _text_of(self, tokens: list[Token]) -> str:
        return self.flow.text_of(lambda: self._group(tokens))

    def _content(self, token: Token) -> None:
        scope = self._scopes[-1]
        match token.kind:
            case Kind.TEXT:
                self._write(token.text, token)
            case Kind.PARAGRAPH:
                self._new_block()
            case Kind.OPEN:
                self._enter(_Scope(scope.kind, scope.styles))
            case Kind.CLOSE if not scope.environment and len(self._scopes) > 1:
                if self._scopes.pop().is_argument and self._opens_argument():
                    self.flow.builder.add_break()
            case Kind.SPECIAL if token.text == "&" and scope.kind is BlockKind.CELL:
                self._next_cell()
            case Kind.SPECIAL:
                self._write(symbol(token.text), token)
            case Kind.MATHS if token.text in _MATHS_CLOSERS:
                self._maths(_MATHS_CLOSERS[token.text])
            case Kind.CODE | Kind.ADDRESS:
                self._write(token.text, token, Style[token.kind.name])
            case Kind.LISTING:
                self.flow.begin(BlockKind.CODE)
                self._write(token.text, token)
                self._new_block()

    def _opens_argument(self) -> bool:
        ahead = self._stream.peek()
        if not ahead or ahead.kind is not Kind.OPEN:
            return False
        next(self._stream)
        self._enter(self._scopes[-1]._replace(environment="", is_argument=True))
        return True

    def _next_cell(self) -> None:
        if self._scopes[-1].environment not in ("", "{"):  # A cell ends `\bf` and its kin.
            self._scopes[-1] = self._scopes[-1]._replace(styles=self._scopes[-2].styles)
        self._new_block()

    def _maths(self, closer: str) -> None:
        """Maths cannot hold a blank line, so an unclosed formula ends with its paragraph."""
        displayed = closer not in ("$", r"\)")
        if displayed:
            self.flow.begin(BlockKind.CODE)
        depth = 0
        for token in self._stream:
            depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
            if token.kind is Kind.PARAGRAPH or depth < 0:
                self._stream.push([token])
                break
            if depth == 0 and token.kind is Kind.MATHS and token.text in (closer, closer * 2):
                if token.text != closer:  # Two formulas that touch.
                    self._stream.push([token.cut(1)])
                break
            if token.text == r"\end":
                if self._stream.word() == closer:
                    break
            elif self._macros.ends_maths(token.text):
                self._macros.expand(token.text, token, self._stream)
            elif token.text in (r"\label", r"\begin"):
                self._stream.argument()
            elif len(self.flow.builder):
                self._write(token.text, token, Style.MATHS)
            else:
                self._write(
                    text := token.text.lstrip(), token.cut(len(token.text) - len(text)), Style.MATHS
                )
        if displayed:
            self._new_block()

    def _command(self, token: Token) -> None:
        name, stream = token.text[1:], self._stream
        if self._macros.learn(name, stream) or self._setup(name):
            return
        if name in ("begin", "end"):
            self._environment(name, stream.word(), token)
        elif not (self._in_preamble or self._structure(name)):
            redefined = token.kind is Kind.COMMAND and name not in known.STYLED_ARGUMENT
            if not (redefined and self._macros.expand(token.text, token, stream)):
                self._phrase(name, token)

    def _setup(self, name: str) -> bool:
        stream = self._stream
        match name:
            case "documentclass":
                self._in_preamble = True
            case "input" | "include" | "subfile":
                self._include(stream.skip(r"[ \t]+[\w./-]+").strip() or stream.word())
            case "import" | "subimport":
                self._include(str(Path(stream.word(), stream.word())))
            case "usepackage" | "RequirePackage":
                stream.option()
                for package in stream.word().split(","):
                    self._package(f"{package.strip()}.sty")
            case "lstnewenvironment" | "DefineVerbatimEnvironment":
                self._listings.add(stream.word())
                stream.discard("{{")
            case "endinput":
                stream.close()
            case _:
                return False
        return True

    def _include(self, name: str) -> None:
        """TeX looks where it is run: beside the main file, which may be above this one."""
        request = self.sources.request
        names = [name] if name.endswith(".tex") else [f"{name}.tex", name]
        places = (request.path, request.folder / request.path.name)
        tries = [(each, beside) for beside in places for each in names]
        found = next((each for each in tries if self.sources.holds(*each)), tries[0])
        if path := self.sources.resolve(*found):
            with self.sources.including(path):
                self.read_file(path)

    def _package(self, name: str) -> None:
        """The author's own packages give definitions. The installed ones are not looked for."""
        if self.sources.holds(name, self.sources.request.path):
            outer, self._in_preamble = self._in_preamble, True
            self._include(name)
            self._in_preamble = outer

    def _environment(self, edge: str, name: str, token: Token) -> None:
        stream = self._stream
        if name == "document":
            self._in_preamble = False
            if edge == "end":
                stream.close()
        elif self._in_preamble:
            return
        elif edge == "end":
            names = [scope.environment for scope in reversed(self._scopes)]
            if name and name in names and "{" not in names[: names.index(name)]:
                del self._scopes[-1 - names.index(name) :]
            self._new_block()
            self._macros.expand(f"end {name}", token, stream)
        elif known.DISPLAYED_MATHS.fullmatch(name):
            self._maths(name)
        else:
            outer, base = self._scopes[-1], name.removesuffix("*")
            kind = known.ENVIRONMENT_KINDS.get(base.lower(), outer.kind)
            self._enter(_Scope(kind, outer.styles, name))
            self._new_block()
            shapes = known.ENVIRONMENT_ARGUMENTS
            if shape := shapes.get(name, shapes.get(base)):
                stream.discard(shape)
            elif not self._macros.expand(f"begin {name}", token, stream):
                title = stream.option() or []
                if not re.search(r"=|^[htbpH!]+$", as_typed(title)):
                    self._block(BlockKind.CAPTION, title)

    def _block(self, kind: BlockKind, tokens: list[Token], level: int = 0) -> None:
        self.flow.begin(kind, level)
        self._group(tokens, kind=BlockKind.CAPTION if level else kind)
        self._new_block()

    def _structure(self, name: str) -> bool:
        """Commands whose purpose stays the same however the author restyles them."""
        stream = self._stream
        if name in known.HEADINGS or name == "title":
            stream.discard("[")
            self._block(BlockKind.HEADING, stream.argument(), known.HEADINGS.get(name, 1))
        elif name in ("caption", "subcaption", "captionof"):
            stream.discard("{[" if name == "captionof" else "[")
            self._block(BlockKind.CAPTION, stream.argument())
        elif name in ("footnote", "footnotetext", "marginpar", "thanks", "endnote"):
            stream.option()
            self.flow.footnote(lambda: self._group(stream.argument(), kind=BlockKind.NOTE))
        elif name == "index":
            stream.option()
            index.mark(self.flow, stream.argument(), self._text_of)
        elif name == "item":
            self.flow.begin(BlockKind.LIST_ITEM)
            self._group(stream.option() or [], Style.BOLD)
            self.flow.builder.add_break()
        elif name in ("\\", "tabularnewline"):
            stream.skip(r"\*")
            if (ahead := stream.peek()) and ahead.text == "[":
                stream.option()
            if self._scopes[-1].kind is BlockKind.CELL and self._scopes[-1].environment:
                self._next_cell()
            self.flow.builder.add_break()
        elif name == "par":
            self._new_block()
        else:
            return False
        return True

    def _phrase(self, name: str, token: Token) -> None:
        stream = self._stream
        if name in known.GAPS:
            self._write(" ", token)
        if name in known.STYLED_ARGUMENT:
            stream.option()
            self._group(stream.argument(), known.STYLED_ARGUMENT[name])
        elif name in known.STYLE_SWITCHES:
            styles = (*{*self._scopes[-1].styles, known.STYLE_SWITCHES[name]},)
            self._scopes[-1] = self._scopes[-1]._replace(styles=styles)
        elif name in known.SKIPPED_ARGUMENTS:
            stream.discard(known.SKIPPED_ARGUMENTS[name])
        elif name in known.ACCENTS:
            self._accent(token)
        elif name == "cmidrule":
            stream.skip(r"\(\w*\)")
            stream.discard("{")
        elif name == "texorpdfstring":
            self._group(stream.argument())
            stream.argument()
        elif (wording := self._macros.glossary_wording(token.text, stream)) is not None:
            self._write(self._text_of(list(tokenise(token.part, wording, ()))), token)
        elif name not in known.GAPS:
            self._other(name, token)

    def _accent(self, token: Token) -> None:
        stream = self._stream
        letter = stream.argument()
        base = as_typed(letter).strip().replace(r"\i", "i").replace(r"\j", "j")
        ahead = stream.peek()
        end = ahead.start if ahead and not (token.depth or ahead.depth) else token.end
        if letter and not token.depth:  # Take in a closing brace, but no comment after it.
            end = max(letter[-1].end, min(end, letter[-1].end + 1))
        text = symbol(f"{token.text}{{{base}}}") if base.isalpha() else token.text[1:] + base
        self._write(text, token._replace(end=max(end, token.end)))

    def _other(self, name: str, token: Token) -> None:
        if text := known.NAMES.get(name) or (is_symbol(name) and symbol(token.text).strip()):
            self._write(text, token)
            if name.isalpha() and re.fullmatch(r"\w", text):
                self._stream.skip(r"[ \t]+")  # As in "Stra\ss e".
            return
        if self._stream.skip(_LENGTH):  # As in "\parskip=4pt".
            return
        self._stream.skip(r"\*")
        option = self._stream.option() or []
        if "=" not in as_typed(option):
            self._group(option)
            if option:
                self.flow.builder.add_break()
        if self._opens_argument() or not name.isalpha():
            return
        # Within a line of prose it stands for a word, and keeps the words around it apart.
        ahead = self._stream.peek()
        goes_on = ahead and ahead.kind is Kind.TEXT and re.match(r"[ \t]*\S", ahead.text)
        if len(self.flow.builder) or goes_on:
            self._write(name, token if token.depth else token.cut(1), Style.CODE)
