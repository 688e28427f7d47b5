"""Which lines of a file an `include::` takes."""

import re
from collections.abc import Iterator

from termdesk.readers.excerpt import Line

_TAG = re.compile(r"\b(tag|end)::(\S{1,200}?)\[\]")
_RANGE = re.compile(r"(\d{1,9})(\.\.(\d{1,9})?)?")


def option(options: str, name: str) -> str:
    """The value of `name=` in an attribute list."""
    found = re.search(rf'\b{name}=(?:"([^"]*)"|([^,\]]*))', options)
    return (found[1] or found[2] or "") if found else ""


def selected(lines: list[Line], options: str) -> list[Line]:
    if ranges := option(options, "lines"):
        rows: set[int] = set()
        for first, dots, last in _RANGE.findall(ranges):
            stop = int(last) if last else len(lines) if dots else int(first)
            rows.update(range(max(int(first) - 1, 0), min(stop, len(lines))))
        return [lines[row] for row in sorted(rows)]
    if tags := option(options, "tags?"):
        return list(_tagged(lines, {tag.strip() for tag in re.split("[;,]", tags)}))
    return lines


def _tagged(lines: list[Line], tags: set[str]) -> Iterator[Line]:
    taking = ["**" in tags or all(tag.startswith("!") for tag in tags)]
    for line in lines:
        if not (marker := _TAG.search(line.text)):
            if taking[-1]:
                yield line
        elif marker[1] == "tag":
            inherited = (taking[-1] or "*" in tags) and "!*" not in tags
            taking.append(marker[2] in tags or (inherited and f"!{marker[2]}" not in tags))
        elif len(taking) > 1:
            taking.pop()
