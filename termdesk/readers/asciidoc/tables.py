"""The cells of an AsciiDoc table."""

import re
from collections.abc import Iterator

from termdesk.readers.asciidoc.includes import option
from termdesk.readers.excerpt import Excerpt, Line

# Spans, alignment and style, as in "2+^.>a|".
_SPECIFIER = re.compile(r"(?<!\S)(?:\d*(?:\.\d+)?[*+])?[<^>]?(?:\.[<^>])?[adehlmsv]?\Z")


def cells(lines: list[Line], delimiter: str, options: str) -> Iterator[list[Line]]:
    excerpt = Excerpt(lines)
    form = option(options, "format") or {",": "csv", ":": "dsv"}.get(delimiter[0])
    if form == "csv":
        yield from excerpt.csv_cells()
        return
    separator = option(options, "separator") or {"dsv": ":", "tsv": "\t"}.get(form or "")
    boundary = re.escape(separator or delimiter[0]) + (r"|\n" if form in ("dsv", "tsv") else "")
    start = 0
    for match in re.finditer(rf"(?<!\\)(?:{boundary})", excerpt.text):
        end = match.start()
        specifier = _SPECIFIER.search(excerpt.text, max(start, end - 12), end)
        yield excerpt.lines(start, specifier.start() if specifier and not form else end)
        start = match.end()
    yield excerpt.lines(start, len(excerpt.text))
