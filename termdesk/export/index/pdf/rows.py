"""Breaks an index's lines into rows that fit a column. Lengths are in ems."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from termdesk.export.index.pdf import fonts
from termdesk.export.index.punctuation import Group, Role, Run

_LETTER_SCALE = 1.25
_DEEPEST_INDENT = 4
_TURNOVER = 2  # Deeper than a subentry, so that neither is taken for the other.
_FONTS = {Role.DEFINING: fonts.BOLD, Role.SEE: fonts.ITALIC}
_WORD = re.compile(r"[^ ]+| ")


class Fragment(NamedTuple):
    text: str
    font: str
    scale: float
    width: float
    run: Run


class Row(NamedTuple):
    indent: float
    fragments: list[Fragment]
    keep: bool = False  # With the next row.
    letter: str | None = None  # It opens that group.
    reminder: Sequence["Row"] = ()  # What a column that starts with this row says first.


def rows(groups: Iterable[Group], measure: float) -> Iterator[Row]:
    for letter, lines in groups:
        for row in _wrapped(fragments(Run(letter), fonts.BOLD, _LETTER_SCALE), 0, measure):
            yield row._replace(keep=True, letter=letter)
        reminder: list[Row] = []
        for number, (level, runs, has_below) in enumerate(lines):
            parts = (part for r in runs for part in fragments(r, _FONTS.get(r.role, fonts.ROMAN)))
            wrapped = _wrapped(parts, min(level, _DEEPEST_INDENT), measure)
            if not level:
                reminder = _continued(runs[0].text, measure) if has_below or wrapped[1:] else []
            at_edge = number in (0, len(lines) - 2) and number + 1 < len(lines)
            for place, row in enumerate(wrapped):
                to_come = len(wrapped) - place - 1
                # No row of an entry or a letter is left alone at the top or the foot of a column.
                keep = (place == 0 or to_come == 1) if to_come else has_below or at_edge
                yield row._replace(keep=keep, reminder=reminder if level or place else ())


def fragments(run: Run, font: str, scale: float = 1) -> Iterator[Fragment]:
    for word in _WORD.findall(run.text):
        for text, name in fonts.stretches(word, font):
            yield Fragment(text, name, scale, fonts.font(name).stringWidth(text, scale), run)


def _continued(heading: str, measure: float) -> list[Row]:
    parts = [
        *fragments(Run(f"{heading} "), fonts.ROMAN),
        *fragments(Run("(continued)"), fonts.ITALIC),
    ]
    wrapped = _wrapped(parts, 0, measure)
    return wrapped if len(wrapped) <= 3 else []


def _wrapped(parts: Iterable[Fragment], indent: float, measure: float) -> list[Row]:
    done = [Row(indent, [])]
    used = indent
    for word in _words(parts, measure - indent - _TURNOVER):
        if done[-1].fragments and used + sum(part.width for part in word) > measure:
            done.append(Row(used := indent + _TURNOVER, []))
            word = word[word[0].text == " " :]
        done[-1].fragments.extend(word)
        used += sum(part.width for part in word)
    return done


def _words(parts: Iterable[Fragment], widest: float) -> Iterator[list[Fragment]]:
    """Each with the space before it. One that no row could hold is broken where it must be."""
    word: list[Fragment] = []
    width = 0.0
    for whole in parts:
        for part in _characters(whole) if whole.width > widest else (whole,):
            if word and (part.text == " " or (width and width + part.width > widest)):
                yield word
                word, width = [], 0
            word.append(part)
            width += part.width * (part.text != " ")
    if word:
        yield word


def _characters(part: Fragment) -> Iterator[Fragment]:
    for character in part.text:
        width = fonts.font(part.font).stringWidth(character, part.scale)
        yield part._replace(text=character, width=width)
