"""The commands, environments and glossary entries that an author defines."""

import re
from typing import NamedTuple

from termdesk.readers.latex.tokens import Kind, Stream, Token, as_typed
from termdesk.readers.sources import Sources

_PROGRAMMING = re.compile(r"\\(?:if|csname|expandafter|futurelet|catcode|[egx]?def\b|[a-z]*@\w)")
_PARAMETER = re.compile(r"#[1-9]")
_ENTRY_NAME = re.compile(r"\bname\s*=\s*(?:\{([^{}]*)\}|([^,]*))")
_GLOSSARY_USE = re.compile(r"\\(?i:(?:gls|acr?)(?P<form>short|long|full|[slf])?(?P<plural>pl?)?)")
_TOKEN_BYTES = 50  # What a repeated token counts for, so that a runaway macro is stopped soon.


class _Macro(NamedTuple):
    body: list[Token]
    parameters: int = 0
    default: list[Token] | None = None


class Macros:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._macros: dict[str, _Macro] = {}
        self._glossary: dict[str, tuple[str, str]] = {}
        self._mentioned: set[str] = set()

    def learn(self, command: str, stream: Stream) -> bool:
        """Take in the definition that `command` starts, if it does."""
        match command:
            case "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand":
                stream.skip(r"\*")
                self._define(_name(stream), stream)
            case "newenvironment" | "renewenvironment":
                stream.skip(r"\*")
                name = stream.word()
                self._define(f"begin {name}", stream)
                self._keep(f"end {name}", _Macro(stream.argument()))
            case "NewDocumentCommand" | "RenewDocumentCommand":
                name, shape, body = _name(stream), stream.word().split(), stream.argument()
                if set(shape) <= {"m"}:
                    self._keep(name, _Macro(body, len(shape)))
            case "def" | "gdef" | "edef" | "xdef":
                name, shape = _name(stream), []
                while (ahead := stream.peek()) and ahead.kind not in (Kind.OPEN, Kind.PARAGRAPH):
                    shape += next(stream).text.split()
                body = stream.argument()
                if all(map(_PARAMETER.fullmatch, shape)):
                    self._keep(name, _Macro(body, len(shape)))
            case "let":
                name = _name(stream)
                stream.skip(r"\s*=")
                for old in stream.argument()[:1]:
                    alias = _Macro([old._replace(kind=Kind.BUILT_IN)])
                    if old.kind is Kind.COMMAND:
                        self._keep(name, self._macros.get(old.text, alias))
            case "newacronym" | "newabbreviation":
                stream.option()
                key = stream.word()
                self._glossary[key] = stream.word(), stream.word()
            case "acro" | "acrodef" | "newacro":
                key = stream.word()
                self._glossary[key] = as_typed(stream.option() or ()) or key, stream.word()
            case "newglossaryentry":
                key, entry = stream.word(), _ENTRY_NAME.search(stream.word())
                self._glossary[key] = (entry[1] or entry[2] or key) if entry else key, ""
            case _:
                return False
        return True

    def expand(self, name: str, call: Token, stream: Stream) -> bool:
        """Put the author's definition of `name` in front of the stream, if there is one."""
        macro = self._macros.get(name)
        if macro is None:
            return False
        self._sources.check_nesting(call.depth + 1)
        arguments = []
        if macro.default is not None:
            given = stream.option()
            arguments.append(_at(call, macro.default) if given is None else given)
        arguments += [stream.argument() for _ in range(macro.parameters - len(arguments))]
        numbered = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        tokens: list[Token] = []
        for token in _at(call, macro.body):
            added = numbered.get(token.text, [token])
            self._sources.spend(sum(_TOKEN_BYTES + len(each.text) for each in added))
            tokens += added
        stream.push(tokens)
        return True

    def ends_maths(self, name: str) -> bool:
        macro = self._macros.get(name)
        first = as_typed(macro.body[:2]).lstrip() if macro else ""
        return first.startswith((r"\end", r"\]", r"\)"))

    def glossary_wording(self, command: str, stream: Stream) -> str | None:
        """What `\\gls{key}` and its kin print, as LaTeX."""
        use = _GLOSSARY_USE.fullmatch(command)
        if not use:
            return None
        stream.discard("[")
        key = stream.word()
        short, long = self._glossary.get(key, (key, ""))
        form = (use["form"] or ("s" if key in self._mentioned else "f"))[0].lower()
        if not use["form"]:
            self._mentioned.add(key)
        ending = "s" if use["plural"] else ""
        wordings = {"l": f"{long}{ending}", "f": f"{long}{ending} ({short}{ending})"}
        wording = wordings[form] if long and form in wordings else short + ending
        self._sources.spend(_TOKEN_BYTES * len(wording))
        return wording[:1].upper() + wording[1:] if command[1].isupper() else wording

    def _define(self, name: str, stream: Stream) -> None:
        count = as_typed(stream.option() or ()).strip()
        parameters = int(count) if _PARAMETER.fullmatch(f"#{count}") else 0
        default = stream.option()
        self._keep(name, _Macro(stream.argument(), parameters, default))

    def _keep(self, name: str, macro: _Macro) -> None:
        """A macro that needs TeX to run is left undefined, so its arguments are read as prose."""
        if _PROGRAMMING.search(as_typed(macro.body)):
            self._macros.pop(name, None)
        else:
            self._macros[name] = macro


def _name(stream: Stream) -> str:
    return stream.word() + stream.skip(r"@[A-Za-z@]*")


def _at(call: Token, tokens: list[Token]) -> list[Token]:
    return [Token(kind, text, *call[2:5], call.depth + 1) for kind, text, *_ in tokens]
