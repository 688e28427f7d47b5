"""XML to a tree, by expat, which reports where each scrap of text starts."""

from html.entities import html5
from pathlib import Path
from pyexpat import XML_PARAM_ENTITY_PARSING_ALWAYS, ExpatError, ParserCreate, XMLParserType, errors

from termdesk.domain.errors import FileError
from termdesk.readers import limits
from termdesk.readers.elements.tree import Element, LocalNames, Origin, Text, too_deep
from termdesk.readers.sources import Sources

# An entity's text is charged this much over its length, so that a flood of tiny ones stops early.
_ENTITY_CHARGE = 100
_BUILT_IN = ("&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;")


def open_xml(path: Path, sources: Sources) -> Element:
    return parse_xml(Origin(path, *sources.open(path)), sources)


def parse_xml(origin: Origin, sources: Sources, member: str | None = None) -> Element:
    """The root element. `member` names the origin if it lies in a ZIP container."""
    top = Element("", {}, [], origin, 0)
    parser = ParserCreate("utf-8")
    parser.SetParamEntityParsing(XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.UseForeignDTD(True)  # Makes an undeclared entity a matter for `_undeclared`.
    _Parse(parser, origin, sources, [top], member).run()
    return next(top.elements())


class _Parse:
    """One file's share of a tree. An external entity gets another, with the same open elements."""

    def __init__(
        self,
        parser: XMLParserType,
        origin: Origin,
        sources: Sources,
        open_elements: list[Element],
        member: str | None = None,
    ) -> None:
        self._parser = parser
        self._origin = origin
        self._sources = sources
        self._open = open_elements
        self._member = member
        self._names = LocalNames()
        self._dtd: str | None = None
        self._data = origin.text.encode("utf-8", "replace")
        self._is_ascii = origin.text.isascii()
        self._bytes = self._characters = 0
        self._in_cdata = False

    def run(self) -> None:
        parser = self._parser
        parser.SetBase(str(self._origin.path))
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self._cdata
        parser.SkippedEntityHandler = self._undeclared
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ExternalEntityRefHandler = self._external
        try:
            parser.Parse(self._data, True)
        except ExpatError as error:
            raise self._broken(error) from None

    def _broken(self, error: ExpatError) -> FileError:
        problem = errors.messages[error.code]
        if "amplification" in problem:
            return FileError(self._origin.path, "has entities that expand far beyond its own size")
        if self._member:
            return FileError(self._origin.path, f"is damaged in {self._member} ({problem})")
        return FileError(
            self._origin.path, f"is not well-formed XML at line {error.lineno} ({problem})"
        )

    def _position(self) -> int:
        """Expat counts bytes, and pieces count characters."""
        position = self._parser.CurrentByteIndex
        if self._is_ascii:
            return position
        self._characters += len(self._data[self._bytes : position].decode())
        self._bytes = position
        return self._characters

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        names, start = self._names, self._position()
        if self._origin.text[start] != "<":
            self._sources.spend(_ENTITY_CHARGE)
        if attributes:
            attributes = {names[name]: value for name, value in attributes.items()}
        element = Element(names[tag], attributes, [], self._origin, start)
        self._open[-1].children.append(element)
        self._open.append(element)
        if len(self._open) > limits.NESTING + 1:
            raise too_deep(self._origin.path)

    def _end(self, _tag: str) -> None:
        self._open.pop()

    def _text(self, text: str) -> None:
        source, start = self._origin.text, self._position()
        end = start + len(text)
        if source.startswith("\r\n", start):
            end += 1
        elif source[start] == "&" and not self._in_cdata:
            self._entity(text, start)
            return
        self._open[-1].children.append(Text(text, self._origin.part, start, end))

    def _cdata(self) -> None:
        """Notes both ends of a CDATA section, unless it comes out of an entity."""
        self._in_cdata = self._origin.text[self._position()] == "<"

    def _entity(self, text: str, start: int) -> None:
        source = self._origin.text
        end = source.index(";", start) + 1
        if not source.startswith(_BUILT_IN, start):
            self._sources.spend(_ENTITY_CHARGE + len(text))
        # Text as long as its reference would seem to map character by character.
        scraps = (text[:1], text[1:]) if end - start == len(text) else (text,)
        self._open[-1].children.extend(Text(s, self._origin.part, start, end) for s in scraps)

    def _undeclared(self, name: str, is_parameter: bool) -> None:
        """The standard DTDs, which are never fetched, declare the same characters as HTML."""
        if is_parameter:
            return
        if f"{name};" not in html5:
            self._sources.notice(
                f"{self._origin.path.name} uses &{name};, which is not declared and was left out."
            )
        self._entity(html5.get(f"{name};", " "), self._position())

    def _doctype(self, _name: str, system: str | None, _public: str | None, _inner: bool) -> None:
        self._dtd = system

    def _external(
        self, context: str | None, base: str | None, system: str | None, _public: str | None
    ) -> int:
        parser = self._parser.ExternalEntityParserCreate(context, "utf-8")
        path = None
        if self._member and context is not None:
            self._sources.notice(f"{self._origin.path.name} includes {system}, which was not read.")
        elif not self._member and system and (context is not None or system != self._dtd):
            path = self._sources.resolve(system, Path(base or self._origin.path))
        if path is None:
            if context is None:
                parser.Parse(b"", True)  # Or expat would ignore the declarations that follow.
            return 1
        with self._sources.including(path):
            origin = Origin(path, *self._sources.open(path))
            _Parse(parser, origin, self._sources, self._open).run()
        return 1
