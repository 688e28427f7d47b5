"""Keeps links whole where the words that change are also a link's label or its target."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from termdesk.domain.document import BlockKind, Span, Style
from termdesk.export.fixes.changes import Change, Edit, Refusal, edited
from termdesk.export.fixes.source import Markup, Source

NAMES_A_TARGET = "links lead here by this wording, and would break"
_IS_A_LABEL = "the words are also the name that a link goes by"

_DEFINITION = re.compile(r"^[ \t>]*\[([^\[\]]+)\]:", re.MULTILINE)
_SHORTCUT = re.compile(r"(?<![\]\\\[])\[([^\[\]]+)\](\[\])?(?![(\[])")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]+)\]\]")
_TERM = re.compile(r"(?::term:|\{term\})`([^`<]+)`")
_NAMED = re.compile(r"(?<![:\w`])`([^`<\s][^`<]*)`_(?!_)")
_BARE = re.compile(r"(?<![\w`.+:-])([^\W_]++(?:[-._+:][^\W_]++)*+)_(?!\w)")
_TARGET = re.compile(r"(?<!\w)_`([^`]+)`")
_NAMING = re.compile(r"`([^`<]+?)\s+<[^`<>]*[^`<>_]>`_(?!_)")
_POINTERS = {
    Markup.MARKDOWN: [re.compile(r"(?<!\{)#([\w-]+)")],
    Markup.RST: [
        _NAMED,
        _BARE,
        re.compile(r"<([^`<>]+)_>`"),
        re.compile(r":(?:term|ref|any):`(?:[^`<]*<)?(?:[^`<>:]*:)?([^`<>]+)>?`"),
    ],
    Markup.ASCIIDOC: [re.compile(r"(?:<<|xref:)(?:[^\s#<>\[,]*#)?([^<>,\[\n]+)")],
}
_OWN_ID = re.compile(r"\{:? ?#[\w-]+|^\[[\[#]", re.MULTILINE)


def _label(text: str) -> str:
    return " ".join(re.sub(r"[\r\n][ \t>]*", " ", text).split())


_NAMES: dict[Markup, Callable[[str], str]] = {
    Markup.MARKDOWN: lambda text: re.sub(r"[- ]+", "-", re.sub(r"[^\w -]", "", text.lower())),
    Markup.RST: lambda text: _label(text).lower(),
    Markup.ASCIIDOC: lambda text: re.sub(r"[\W_]+", "_", text.lower()).strip("_"),
}


class Links:
    """`sources` gives the whole set's, and is called only if a change may touch a target."""

    def __init__(self, sources: Callable[[], Iterable[Source]]) -> None:
        self._sources = sources

    @cached_property
    def _sought(self) -> set[tuple[Markup, str]]:
        return {
            (source.markup, _NAMES[source.markup](name))
            for source in self._sources()
            for pointer in _POINTERS.get(source.markup, ())
            for name in pointer.findall(source.text)
        }

    def breaks_target(self, change: Change, source: Source, position: int) -> bool:
        """Whether it rewords a heading, or a term of a Sphinx glossary, that links name."""
        block, markup = change.block, source.markup
        is_term = markup is Markup.RST and Span(0, len(block.text), Style.BOLD) in block.spans
        if markup not in _NAMES or not (block.kind is BlockKind.HEADING or is_term):
            return False
        old, new = map(_NAMES[markup], (block.text, edited(block.text, change.edits)))
        if old == new or (markup, old) not in self._sought:
            return False
        line = source.text.rfind("\n", 0, position)
        start = source.text.rfind("\n", 0, max(line, 0)) + 1
        around = source.text[start : position + len(block.text) + len(" {: #x")]
        return markup is Markup.RST or not _OWN_ID.search(around)

    def repairs(self, source: Source, edits: Sequence[Edit]) -> Iterator[Edit | Refusal]:
        """More edits, which give a link its old label to go by; and edits that must not be made."""
        if source.markup not in (Markup.MARKDOWN, Markup.RST):
            return
        for link, _ in _reworded(_TERM, source, edits):
            yield Edit(link.end(1), link.end(1), f" <{_label(link[1])}>")
        if source.markup is Markup.MARKDOWN:
            defined = {_label(label).lower() for label in _DEFINITION.findall(source.text)}
            for link, _ in _reworded(_SHORTCUT, source, edits):
                if (label := _label(link[1])).lower() in defined:
                    yield Edit(link.end(1) + 1, link.end(), f"[{label}]")
            refused = list(_reworded(_WIKI_LINK, source, edits))
        else:
            for link, _ in _reworded(_NAMED, source, edits):
                yield Edit(link.end(1), link.end(1), f" <{_label(link[1])}_>")
            refused = list(_reworded(_BARE, source, edits))
            for link, inside in (
                *_reworded(_TARGET, source, edits),
                *_reworded(_NAMING, source, edits),
            ):
                if (Markup.RST, _label(link[1]).lower()) in self._sought:
                    refused.append((link, inside))
        yield from (Refusal(edit, _IS_A_LABEL) for _, inside in refused for edit in inside)


def _reworded(
    pattern: re.Pattern[str], source: Source, edits: Sequence[Edit]
) -> Iterator[tuple[re.Match[str], Sequence[Edit]]]:
    """The links whose labels change in more than capitals, with the edits that do it."""
    for link in pattern.finditer(source.text):
        start, end = link.span(1)
        inside = edits[bisect_left(edits, (start,)) : bisect_left(edits, (end, end + 1))]
        if inside and _label(edited(link[1], inside, start)).lower() != _label(link[1]).lower():
            yield link, inside
