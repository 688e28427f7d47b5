"""Plain text, whose structure shows only in its layout."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Document
from termdesk.readers.excerpt import Excerpt, Line, split_lines
from termdesk.readers.flow import Flow
from termdesk.readers.markdown.inline import InlineReader
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

_RULE = re.compile(r"\s*([-=~*_#+^])(?:[-=+|: ]|\1){2,}+\s*|\|[=+|: ]*-[-=+|: ]*+")
_BULLET = re.compile(
    r"\s*+(?:[-*+•·◦▪‣–\uf0b7]\s+|o\s{2,}|o\t"
    r"|(?P<count>\d{1,3}|[a-z]|[ivx]{1,4})[.)]\s+|\((?:\d{1,3}|[a-z]|[ivx]{1,4})\)\s+)(?=\S)"
)
_NUMBERED = re.compile(
    r"(?:(?:[A-Z]\.)?(?P<number>\d{1,2}(?:\.\d{1,3})*)(?P<dot>\.?)"
    r"|(?i:chapter|part|section|appendix) [\dA-Z]{1,5}(?:\.\d+)*[.:]?(?: [-–—])?)(?:\s+[A-Z]|$)"
)
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")
_CAPTION = re.compile(r"(?:Figure|Table) \d[\d.-]*[.:] ")
_CELL = re.compile(r"[^\t|]+")
_MARKDOWN = re.compile(r"\]\(https?://|\*\*[A-Za-z][^*\n]{0,200}[\w.:]\*\*")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]*$")
_HEADING_LENGTH = 80
_WIDTHS = range(40, 133)  # Where people and programs wrap lines.


class _Passage(NamedTuple):
    kind: BlockKind
    lines: list[Line]
    level: int = 0


def read(request: Request) -> Document:
    sources = Sources(request)
    part, text = sources.open(request.path)
    lines = split_lines(part, text)
    flow = Flow()
    # Only a file that was plainly written as Markdown loses its asterisks and brackets.
    inline = InlineReader(flow, text) if _MARKDOWN.search(text) else None
    for passage in _Layout(lines).passages():
        if inline:
            inline.read(Excerpt(passage.lines), passage.kind, passage.level)
        else:
            flow.begin(passage.kind, passage.level)
            flow.copy(Excerpt(passage.lines))
    return sources.document(flow.finish())


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        lengths = sorted(length for line in lines if (length := len(line.text.rstrip())))
        self._width = lengths[len(lengths) * 9 // 10] if lengths else 0
        self._underlines: list[str] = []

    def passages(self) -> Iterator[_Passage]:
        for filled, run in groupby(self._lines, key=lambda line: bool(line.text.strip())):
            if filled:
                yield from self._divide(list(run))

    def _divide(self, lines: list[Line]) -> Iterator[_Passage]:
        """The passages in a run of lines with no blank one among them."""
        held: list[Line] = []
        for line in lines:
            if rule := _RULE.fullmatch(line.text):
                if len(held) == 1 and rule[1] and _is_title(held[0].text.strip()):
                    if rule[1] not in self._underlines:
                        self._underlines.append(rule[1])
                    yield _Passage(BlockKind.HEADING, held, self._underlines.index(rule[1]) + 1)
                elif held:
                    yield from _classify(held, alone=False)
                held = []
            elif held and not self._continues(held, line):
                yield from _classify(held, alone=False)
                held = [line]
            else:
                held.append(line)
        if held:
            yield from _classify(held, alone=len(held) == len(lines))

    def _continues(self, held: list[Line], line: Line) -> bool:
        last, words = held[-1].text.rstrip(), line.text.strip()
        if _is_row(last) or _is_row(words) or _HASHES.match(last) or _HASHES.match(words):
            return False
        next_word = words.split(maxsplit=1)[0]
        full = self._width in _WIDTHS and len(last) + len(next_word) > 0.8 * self._width
        ended = _SENTENCE_END.search(last[-5:]) is not None
        if bullet := _BULLET.match(words):
            # A wrapped sentence may bring "12." or "(a)" to the start of a line.
            counted = bullet["count"] or words[0] == "("
            return bool(counted) and full and not ended and not _BULLET.match(held[0].text)
        return full or (words[0].islower() and not ended and " " in last.lstrip())


def _is_title(text: str) -> bool:
    return len(text) <= _HEADING_LENGTH and text[-1] not in ".,;:" and not _is_row(text)


def _is_row(text: str) -> bool:
    text = text.strip()
    if "\t" in text:
        label = _BULLET.match(text) or _NUMBERED.match(text)
        return not label or "\t" in text[label.end() :]
    return text.startswith("|") and text.endswith("|")


def _heading_level(text: str, alone: bool) -> int:
    if not _is_title(text):
        return 0
    numbered = _NUMBERED.match(text)
    if not numbered:
        return int(text.isupper() and len(text) > 5 and (alone or " " in text))
    if not numbered["number"]:
        return 1
    level = numbered["number"].removesuffix(".0").count(".") + 1
    words = text[numbered.end("dot") :].split()
    if "." in numbered["number"]:
        return level if words else 0
    # "2. Open the valve" is a step, and "2. Valve Types" a heading.
    titled = words and all(word[0].isupper() for word in words if len(word) > 3)
    return int(bool(titled) and (alone or text.isupper()))


def _classify(lines: list[Line], alone: bool) -> Iterator[_Passage]:
    first = lines[0].stripped()
    bullet = _BULLET.match(first.text)
    level = _heading_level(first.text, alone) if len(lines) == 1 else 0
    if hashes := _HASHES.match(first.text):
        yield _Passage(BlockKind.HEADING, [first.cut(hashes.end()), *lines[1:]], len(hashes[1]))
    elif level and (not bullet or bullet["count"]):
        yield _Passage(BlockKind.HEADING, [first], level)
    elif _is_row(first.text):
        for cell in _CELL.finditer(first.text):
            yield _Passage(BlockKind.CELL, [first.cut(*cell.span())])
    elif bullet:
        yield _Passage(
            BlockKind.LIST_ITEM, [lines[0].cut(lines[0].indent + bullet.end()), *lines[1:]]
        )
    else:
        caption = _CAPTION.match(first.text)
        yield _Passage(BlockKind.CAPTION if caption else BlockKind.PARAGRAPH, lines)
