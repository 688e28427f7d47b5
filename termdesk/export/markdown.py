"""A glossary or an index as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from termdesk.domain.entries import GlossaryEntry, IndexEntry
from termdesk.export import STAMP, UNDEFINED
from termdesk.export.punctuation import locator_separators

_HEADER = f"<!-- {STAMP} -->"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~$&{}]|^[#+=-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def glossary(entries: Sequence[GlossaryEntry]) -> bytes:
    lines = [_HEADER, "", "# Glossary"]
    for letter, group in groupby(entries, lambda entry: entry.letter):
        lines += ["", f"## {letter}"]
        for entry in group:
            meaning = _escaped(entry.definition) if entry.definition else f"*{UNDEFINED}*"
            lines += ["", f"**{_escaped(entry.term)}**: {meaning}"]
    return "\n".join([*lines, ""]).encode(errors="replace")


def index(entries: Sequence[IndexEntry]) -> bytes:
    lines = [_HEADER, "", "# Index"]
    for letter, group in groupby(entries, lambda entry: entry.letter):
        lines += ["", f"## {letter}", "", *_index_lines(group, "")]
    return "\n".join([*lines, ""]).encode(errors="replace")


def is_export(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER.encode()


def _index_lines(entries: Iterable[IndexEntry], indent: str) -> Iterator[str]:
    for entry in entries:
        line = f"{indent}- {_escaped(entry.heading)}"
        for separator, locator in locator_separators(entry):
            label = _escaped(locator.label)
            line += separator + (f"**{label}**" if locator.defining else label)
        yield line
        yield from _index_lines(entry.subentries, indent + "  ")


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
