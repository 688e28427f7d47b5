"""Word's fields: which results are prose, and what an XE field says."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_GENERATED_LISTS = {"TOC", "TOA", "INDEX"}
_ARGUMENT = r'(?:["“]((?:\\.|[^"”\\])*)["”]?|([^\s\\]+))'
_XE = re.compile(rf"\s*XE\s*{_ARGUMENT}", re.IGNORECASE)
_CROSS_REFERENCE = re.compile(rf"\\t\s*{_ARGUMENT}")
_SEE = re.compile(r"\s*see\s+(also\s+)?(.+)", re.IGNORECASE)
_HEADING = re.compile(r"(?:\\.|\(:+\)|[^:\\])+")  # "colon (:)" is one heading.
_BEFORE_SORT_KEY = re.compile(r"(?:\\.|[^;\\])*")
_ESCAPE = re.compile(r"\\(.)")


class IndexEntry(NamedTuple):
    headings: list[str]
    see: str = ""
    see_also: str = ""


@dataclass(slots=True)
class Field:
    """A field that has begun. Its code comes first, and then the result that Word shows."""

    is_inside_hidden: bool
    code: list[str] = field(default_factory=list)
    shows_text: bool = False

    def start_result(self) -> None:
        self.shows_text = not self.is_inside_hidden and result_is_prose("".join(self.code))


def result_is_prose(code: str) -> bool:
    return code.strip().upper().replace("\\", " ").partition(" ")[0] not in _GENERATED_LISTS


def index_entry(code: str) -> IndexEntry | None:
    entry = _XE.match(code)
    if entry is None:
        return None
    headings = [
        _unescaped(shown[0])
        for heading in _HEADING.findall(entry[1] or entry[2] or "")
        if (shown := _BEFORE_SORT_KEY.match(heading))
    ]
    switch = _CROSS_REFERENCE.search(code, entry.end())
    see = _SEE.match(_unescaped(switch[1] or "")) if switch else None
    if see is None:
        return IndexEntry(headings)
    target = see[2].strip()
    return IndexEntry(headings, see_also=target) if see[1] else IndexEntry(headings, see=target)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)
