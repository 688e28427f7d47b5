"""Carries an edit from a block's text to the source characters that the text was read from."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from termdesk.domain.document import Block, Piece
from termdesk.export.fixes.changes import Edit
from termdesk.export.fixes.escaping import escaped
from termdesk.export.fixes.source import Markup, Source, UnfixableError

_INDIRECT = "the words come from a macro, an entity or a key; change them where it is defined"
_IN_MARKUP = "markup runs through the words that would change"
_SPELT_CHARACTER = re.compile(
    r"\\.{1,5}|~|-{2,3}|`'|\{(?:nbsp|sp|plus|amp)\}|<text:s\b[^>]*>", re.S
)
_INVISIBLE = re.compile(r"(?:\\-|&shy;|&#173;|<wbr ?/?>|[\xad\u200b\u2060])*")
_SPACE = re.compile(r"\s*")
_SPACE_IN_QUOTE = re.compile(r"[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?")
_LONGEST_MARKUP = 500


class Splice(NamedTuple):
    source: Source
    edit: Edit
    anchor: int  # A character of the source that the block was read from, and that it changes.


class _Stretch(NamedTuple):
    """Text of the block, which lies in the source with no markup inside it."""

    text: str
    start: int
    end: int


def splices(block: Block, edit: Edit, source_of: Callable[[int], Source]) -> list[Splice]:
    """Raises `UnfixableError` unless the source holds the very words."""
    tries = [edit]
    if not edit.text and block.text[edit.start - 1 : edit.start] == block.text[edit.end - 1]:
        tries.append(Edit(edit.start - 1, edit.end - 1, ""))  # The space on the word's other side.
    elif not edit.text and block.text[edit.start] == block.text[edit.end : edit.end + 1]:
        tries.append(Edit(edit.start + 1, edit.end + 1, ""))
    found, refusals = [], []
    for way in tries:
        try:
            found.append(list(_splices(block, way, source_of)))
        except UnfixableError as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return min(found, key=lambda way: any(map(_joins_lines, way)))


def has_gap(block: Block, start: int, end: int) -> bool:
    """Whether some of that text has no source, as a space that stands for a tag has not."""
    return sum(piece.end - piece.start for piece in block.source(start, end)) < end - start


def _joins_lines(splice: Splice) -> bool:
    return bool(re.search("[\r\n]", splice.source.text[splice.edit.start : splice.edit.end]))


def _splices(block: Block, edit: Edit, source_of: Callable[[int], Source]) -> Iterator[Splice]:
    start, end, text = edit
    if adds := start == end:
        start, end = (start, end + 1) if edit.leads or not start else (start - 1, end)
    pieces = list(block.source(start, end))
    if has_gap(block, start, end):
        raise UnfixableError(_IN_MARKUP)
    source = source_of(pieces[0].part)
    in_one_file = all(source_of(piece.part) is source for piece in pieces)
    is_whole = (pieces[0].start, pieces[-1].end) == (start, end)
    if not (in_one_file and is_whole) or not _is_written_out(block, start, end, source_of):
        raise UnfixableError(_INDIRECT)
    first, *others = stretches = _stretches(block, pieces, source)
    if adds:
        at = first.start if start == edit.start else first.end
        yield Splice(source, Edit(at, at, escaped(text, source, at)), first.start)
        return
    if block.text[end - 1] == " " and not (block.text[start - 1 : start] + text).endswith(" "):
        following = next(block.source(end, len(block.text)), pieces[-1])
        between = source.text[stretches[-1].end : following.source_start][:_LONGEST_MARKUP]
        if re.search(r"\s", re.sub("<[^<>]*>", "", between)):  # A second space, read as the same.
            raise UnfixableError(_IN_MARKUP)
    holder = _holder(stretches, text, source) if others else first
    for stretch in stretches:
        words = escaped(text, source, stretch.start) if stretch is holder else ""
        yield Splice(source, Edit(stretch.start, stretch.end, words), stretch.start)


def _is_written_out(block: Block, start: int, end: int, source_of: Callable[[int], Source]) -> bool:
    def both(piece: Piece) -> tuple[str, str]:
        written = source_of(piece.part).text[piece.source_start : piece.source_end]
        return block.text[piece.start : piece.end], written

    # A macro as long as its wording seems to map letter by letter: \FlowKit to "Flow Kit".
    for read, written in map(both, block.source(max(start - 1, 0), end + 1)):
        if len(read) == len(written) and [*map(str.isalnum, read)] != [*map(str.isalnum, written)]:
            return False
    return all(_spells(*both(piece)) for piece in block.source(start, end))


def _spells(read: str, written: str) -> bool:
    plain = unicodedata.normalize("NFKC", html.unescape(written) if written[:1] == "&" else written)
    if re.sub(r"[\s~]+", " ", plain) == unicodedata.normalize("NFKC", read).replace("~", " "):
        return True
    return len(read) == 1 and _SPELT_CHARACTER.fullmatch(written) is not None


def _stretches(block: Block, pieces: list[Piece], source: Source) -> list[_Stretch]:
    """A space takes in all the white space that it stands for, to the next line's first word."""
    space = _SPACE_IN_QUOTE if source.markup is Markup.MARKDOWN else _SPACE
    found: list[_Stretch] = []
    for piece in pieces:
        text, start, end = block.text[piece.start : piece.end], piece.source_start, piece.source_end
        if text[-1] == " " and source.text[end - 1].isspace():
            run = space.match(source.text, end - 1)
            end = max(end, run.end() if run else end)
        gap = source.text[found[-1].end : start] if found and found[-1].end <= start else None
        if gap is not None and (_INVISIBLE.fullmatch(gap) or (text[0] == " " and gap.isspace())):
            last = found.pop()
            text, start = last.text + text, last.start
        found.append(_Stretch(text, start, end))
    return found


def _holder(stretches: list[_Stretch], text: str, source: Source) -> _Stretch:
    """Where one mark parts the old words, the new go inside it: "*gear* box", "*gearbox*"."""
    first, second, *more = stretches
    mark = source.text[first.end : second.start]
    on_one_line = not re.search("[\r\n]", source.text[first.start : second.end])
    if text and not more and on_one_line and 0 < len(mark) < _LONGEST_MARKUP:
        opens, closes = not first.text[-1].isalnum(), not second.text[0].isalnum()
        if opens != closes:
            return second if opens else first
    raise UnfixableError(_IN_MARKUP)
