"""AsciiDoc, as Asciidoctor reads it. PyPI has no sound, permissively licensed parser."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from termdesk.domain.document import BlockKind, Document, Style
from termdesk.readers.asciidoc import includes, tables
from termdesk.readers.asciidoc.inline import InlineReader
from termdesk.readers.excerpt import Excerpt, Line, split_lines
from termdesk.readers.flow import ADMONITIONS, Flow
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

_INCLUDE = re.compile(r"include::([^\[\]]+)\[(.*)\]")
_CONDITION = re.compile(r"(ifdef|ifndef|ifeval|endif)::([^\[\]\s]*)\[(.*)\]")
_REFERENCE = re.compile(r"\{([\w-]+)\}")
_DELIMITER = re.compile(r"(?:([-.+/=*_])\1{3,}|--|[|,:!]={3,})$|```(?=[\w+#-]*$)")
_ENTRY = re.compile(r":(!?)(\w[\w-]*)(!?):(?:\s+|$)")
_OPTIONS = re.compile(r"\[(?:\[[^\[\]]+\]|[\w.#%,{\"'][^\[\]]*|)\]")
_HEADING = re.compile(r"(={1,6}|#{1,6})\s+(\S.*?)(?: \1)?")
_TITLE = re.compile(r"\.(?=[^\s.])")
_NO_PROSE = re.compile(r"(?:image|video|audio|toc)::[^\[]*\[.*\]|'{3,}|<{3,}|(?:[-*] ?){3}")
_ITEM = re.compile(
    r"\s*+(?:\*{1,5}|-|•|\.{1,5}|\d{1,3}\.|[a-z]\.|[ivx]{1,4}\)|<(?:\d+|\.)>)\s+(?:\[[ x*]\]\s+)?"
)
_TERM = re.compile(r"\s*+(\S.{0,300}?)(?::{2,4}|;;)(?:\s+|$)")
_NOTE = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+")
_BYLINE = re.compile(r"@|^v?\d+[.-]\d|^\{")
_CODE_STYLES = ("source", "listing", "literal", "stem", "latexmath", "asciimath", "plantuml")
_UNDERLINES = "=-~^+"


def read(request: Request) -> Document:
    sources, flow = Sources(request), Flow()
    reader = _Reader(sources, flow, InlineReader(flow, sources), BlockKind.PARAGRAPH)
    reader.read(split_lines(*sources.open(request.path)))
    return sources.document(flow.finish())


@dataclass
class _Fenced:
    """A delimited block that is open. One that holds no blocks gathers its lines."""

    opener: Line
    delimiter: str
    options: str
    kind: BlockKind
    lines: list[Line] | None = None


@dataclass
class _Reader:
    sources: Sources
    flow: Flow
    inline: InlineReader
    base_kind: BlockKind
    depth: int = 0
    _fences: list[_Fenced] = field(default_factory=list)
    _conditions: list[bool] = field(default_factory=list)
    _held: list[Line] = field(default_factory=list)
    _held_kind: BlockKind = BlockKind.PARAGRAPH
    _options: str = ""
    _continued_entry: str = ""
    _level_offset: int = 0
    _in_header: bool = False
    _in_list: bool = False

    def read(self, lines: list[Line]) -> None:
        for line in lines:
            self._preprocess(line)
        while self._fences:
            if self._fences[-1].lines is not None:
                opener = self._fences[-1].opener
                name = self.sources.parts[opener.part].path.name
                self.sources.notice(f"{name} never closes a block that starts with {opener.text}.")
            self._close()
        self._flush()

    def _preprocess(self, line: Line) -> None:
        """Text is read under every condition, since each edition needs the same terms."""
        line = line.cut(0, len(line.text.rstrip()))
        fence = self._fences[-1] if self._fences else None
        if include := _INCLUDE.fullmatch(line.text):
            if not fence or fence.lines is None or fence.kind is BlockKind.CELL:
                self._include(include[1], include[2], self.sources.parts[line.part].path)
        elif condition := _CONDITION.fullmatch(line.text):
            self._condition(condition, line)
        elif fence and line.text == fence.delimiter:
            self._close()
        elif fence and fence.lines is not None:
            if fence.kind is BlockKind.CODE or not line.text.startswith("//"):
                fence.lines.append(line)
        elif not line.text.startswith("//") or line.text.startswith("///"):
            self._line(line)

    def _condition(self, condition: re.Match[str], line: Line) -> None:
        word, names, content = condition.groups()
        if word == "endif":
            del self._conditions[-1:]
            return
        known = [name.lower() in self.inline.attributes for name in re.split("[,+]", names)]
        met = word == "ifeval" or (all(known) if "+" in names else any(known)) == (word == "ifdef")
        self._conditions.append(met and all(self._conditions[-1:]))
        if content and word != "ifeval":
            self._preprocess(line.cut(*condition.span(3)))
            del self._conditions[-1:]

    def _include(self, target: str, options: str, beside: Path) -> None:
        def value(reference: re.Match[str]) -> str:
            known = self.inline.attributes.get(reference[1].lower())
            self.sources.spend(len(known.text) if known else 0)
            return known.text if known else "." if reference[1] == "docdir" else reference[0]

        for _ in range(3):  # An attribute's value may name others.
            target = _REFERENCE.sub(value, target)
        if not (path := self.sources.resolve(target, beside)):
            return
        outer, shift = self._level_offset, includes.option(options, "leveloffset")
        self._shift_levels(shift)
        with self.sources.including(path, options):
            for line in includes.selected(split_lines(*self.sources.open(path)), options):
                self._preprocess(line)
        if shift:
            self._level_offset = outer

    def _shift_levels(self, shift: str) -> None:
        if re.fullmatch(r"[+-]?\d", shift):
            self._level_offset = int(shift) + (0 if shift.isdigit() else self._level_offset)

    @property
    def _kind(self) -> BlockKind:
        return self._fences[-1].kind if self._fences else self.base_kind

    @property
    def _style(self) -> str:
        return re.split(r"[,.#%\]]", self._options[1:], maxsplit=1)[0].strip().lower()

    def _line(self, line: Line) -> None:
        text = line.text
        if self._continued_entry:
            self._define(self._continued_entry, line, continued=True)
        elif not text or text == "+":
            self._flush()
            self._in_header = False
        elif self._is_underline(text):
            title, self._held = self._held[0], []
            self._heading(title, _UNDERLINES.index(text[0]) + 1)
        elif delimiter := _DELIMITER.match(text):
            self._open(line, delimiter[0])
        elif _OPTIONS.fullmatch(text):
            self._flush()
            if not text.startswith(("[[", "[#", "[.")):
                self._options = text
        elif self._held and not self._in_list:
            self._held.append(line)
        elif not self._item(line):
            if self._held:
                self._held.append(line)
            else:
                self._start(line)

    def _is_underline(self, text: str) -> bool:
        """The older kind of heading, which is underlined to its own length."""
        if len(self._held) != 1 or self._held_kind is not BlockKind.PARAGRAPH or self._fences:
            return False
        title = self._held[0].text
        ruled = len(text) > 2 and text[0] in _UNDERLINES and text == text[0] * len(text)
        return ruled and abs(len(title) - len(text)) <= 1 and title[-1] not in ".:"

    def _item(self, line: Line) -> bool:
        if self._style in _CODE_STYLES or _NO_PROSE.fullmatch(line.text):
            return False
        item = _ITEM.match(line.text)
        term = None if item or line.text[0] in ":=." else _TERM.match(line.text)
        if not (marker := item or term) or (term and term[1].count("`") % 2):
            return False
        self._flush()
        kind = BlockKind.CELL if self._kind is BlockKind.CELL else BlockKind.LIST_ITEM
        if term:
            self.flow.begin(kind)
            self.inline.read([line.cut(*term.span(1))], (Style.BOLD,))
        self._held, self._held_kind, self._in_list = [line.cut(marker.end())], kind, True
        self._in_header = False
        return True

    def _start(self, line: Line) -> None:
        """The first line of a block that is not delimited."""
        text, kind = line.text, self._kind
        if entry := _ENTRY.match(text):
            if entry[1] or entry[3]:
                self.inline.attributes.pop(entry[2].lower(), None)
            else:
                self._define(entry[2].lower(), line.cut(entry.end()))
        elif heading := _HEADING.fullmatch(text):
            self._heading(line.cut(*heading.span(2)), len(heading[1]))
        elif _NO_PROSE.fullmatch(text):
            self._options = ""
        elif _TITLE.match(text):
            self.flow.begin(BlockKind.CAPTION)
            self.inline.read([line.cut(1)])
        elif not (self._in_header and _is_byline(text)):
            note = _NOTE.match(text)
            indented = text[0].isspace() and kind is not BlockKind.CELL and not self._in_list
            if self._style in _CODE_STYLES or indented:
                kind = BlockKind.CODE
            elif note or self._style in ADMONITIONS:
                kind = BlockKind.NOTE
            elif self._in_list and text[0].isspace():
                kind = self._held_kind
            self._held, self._held_kind = [line.cut(note.end() if note else 0)], kind
            self._in_list = self._in_list and text[0].isspace()
            self._in_header = False

    def _define(self, name: str, value: Line, continued: bool = False) -> None:
        attributes = self.inline.attributes
        self._continued_entry = name if value.text.endswith(" \\") else ""
        lines = [value.cut(0, len(value.text.removesuffix(" \\")))]
        if name == "leveloffset":
            self._shift_levels(value.text)
        elif all(self._conditions[-1:]):
            if continued and (before := attributes.get(name)):
                self.sources.spend(len(before.text))
                lines = before.lines(0, len(before.text)) + lines
            attributes[name] = Excerpt(lines)

    def _heading(self, title: Line, level: int) -> None:
        self.flow.begin(BlockKind.HEADING, max(level + self._level_offset, 1))
        self.inline.read([title])
        self._options, self._in_list, self._in_header = "", False, level == 1

    def _flush(self) -> None:
        if not self._held:
            return
        if self._held_kind is BlockKind.CODE:
            self.flow.code(self._held)
        elif self._style != "comment":
            self.flow.begin(self._held_kind)
            self.inline.read(self._held)
        self._held, self._options = [], ""

    def _open(self, line: Line, delimiter: str) -> None:
        self._flush()
        fence = _Fenced(line, delimiter, self._options, self._kind)
        if delimiter[1] == "=" and delimiter[0] != "=":
            fence.kind, fence.lines = BlockKind.CELL, []
        elif self._style == "comment" or delimiter[0] == "/":
            fence.options, fence.lines = "[comment]", []
        elif self._style in _CODE_STYLES or (delimiter[0] in "-.`" and delimiter != "--"):
            fence.kind, fence.lines = BlockKind.CODE, []
        elif delimiter[0] == "+":
            fence.options, fence.lines = "[pass]", []
        elif self._style in ADMONITIONS or delimiter[0] == "*":
            fence.kind = BlockKind.NOTE
        self._fences.append(fence)
        self._options, self._in_list, self._in_header = "", False, False
        self.sources.check_nesting(self.depth + len(self._fences))

    def _close(self) -> None:
        self._flush()
        fence = self._fences.pop()
        if fence.lines is None or fence.options == "[comment]":
            return
        if fence.options == "[pass]":
            self.flow.begin(fence.kind)
            self.inline.html_text(excerpt := Excerpt(fence.lines), 0, len(excerpt.text))
        elif fence.kind is BlockKind.CODE:
            self.flow.code(fence.lines)
        else:
            for cell in tables.cells(fence.lines, fence.delimiter, fence.options):
                self._cell(cell)

    def _cell(self, lines: list[Line]) -> None:
        if sum(bool(line.text.strip()) for line in lines) > 1:
            depth = self.depth + len(self._fences) + 1
            reader = _Reader(self.sources, self.flow, self.inline, BlockKind.CELL, depth)
            reader.read([lines[0].stripped(), *lines[1:]])
        else:
            self.flow.begin(BlockKind.CELL)
            self.inline.read([line.stripped() for line in lines])


def _is_byline(text: str) -> bool:
    """An author's or a revision's line under the title, rather than prose that starts early."""
    is_name = all(word[0].isupper() for word in text.split() if len(word) > 3)
    return (is_name or bool(_BYLINE.search(text))) and not text.endswith(".")
