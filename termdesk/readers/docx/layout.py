"""The numbers that Word gives to headings and paragraphs, and the rows that cells stand in."""

import re
from bisect import bisect_right
from collections import defaultdict

from termdesk.domain.comparison import Layout
from termdesk.domain.document import Document
from termdesk.domain.errors import FileError
from termdesk.readers import limits
from termdesk.readers.docx.styles import value
from termdesk.readers.elements.container import member_at, open_container
from termdesk.readers.elements.tree import Element
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

_PLACEHOLDER = re.compile(r"%([1-9])")
_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"]
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


def layouts(document: Document) -> list[Layout]:
    """One for each block. No number is in the text, so the file is read again."""
    main = document.parts[document.blocks[0].pieces[0].part].member or ""
    sources = Sources(Request(document.path, document.path.parent))
    try:
        with open_container(sources, "a Word document") as container:
            body = container.xml(main)
            beside = (member_at(name, main) for name in ("numbering.xml", "styles.xml"))
            counter = _Counter(*(container.xml(m) if m in container else None for m in beside))
    except OSError as error:
        raise FileError.from_os(document.path, "cannot be read", error) from None
    rows = {p: row.start for row in body.search("tr") for p in _own_paragraphs(row)}
    unseen = {p for copy in body.search("Fallback") for p in copy.search("p")}
    paragraphs = [p for p in body.search("p") if p not in unseen]
    found = [counter.count(p.find("pPr"))._replace(row=rows.get(p)) for p in paragraphs]
    starts = [paragraph.start for paragraph in paragraphs]
    return [
        found[bisect_right(starts, first.source_start) - 1]
        if found and document.parts[first.part].member == main
        else Layout()
        for first in (block.pieces[0] for block in document.blocks)
    ]


def _own_paragraphs(row: Element) -> list[Element]:
    return [paragraph for cell in row.elements("tc") for paragraph in cell.elements("p")]


class _Counter:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        definitions = list(numbering.elements()) if numbering else []
        self._lists = {e.get("numId"): e for e in definitions if e.tag == "num"}
        self._schemes = {
            e.get("abstractNumId"): {level.get("ilvl"): level for level in e.elements("lvl")}
            for e in definitions
            if e.tag == "abstractNum"
        }
        # A scheme may only name a list style, which another scheme defines.
        owners = {value(e, "styleLink"): e.get("abstractNumId") for e in definitions}
        self._borrowed = {
            e.get("abstractNumId"): owners.get(style, "")
            for e in definitions
            if (style := value(e, "numStyleLink"))
        }
        self._styles = {s.get("styleId"): s for s in styles.elements("style")} if styles else {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # Lists of one scheme run on.
        self._begun: set[tuple[str, int]] = set()

    def count(self, properties: Element | None) -> Layout:
        if properties is None or properties.find("rPr", "del"):
            return Layout()
        name, depth = self._setting(properties, "numId"), _whole(self._setting(properties, "ilvl"))
        if (listing := self._lists.get(name)) is None:
            return Layout()
        scheme = value(listing, "abstractNumId")
        scheme = self._borrowed.get(scheme, scheme)
        changes = {change.get("ilvl"): change for change in listing.elements("lvlOverride")}
        levels = self._schemes.get(scheme, {}) | {
            number: level for number, change in changes.items() if (level := change.find("lvl"))
        }
        if (own := levels.get(str(depth))) is None:
            return Layout(depth=depth)
        counts = self._counts[scheme] = {
            n: c for n, c in self._counts[scheme].items() if n <= depth
        }
        for number in range(depth + 1):
            level, change = levels.get(str(number), own), changes.get(str(number))
            restart = value(change, "startOverride") if change and number == depth else ""
            if number not in counts or (restart and (name, number) not in self._begun):
                counts[number] = _whole(restart or value(level, "start"))
            elif number == depth:
                counts[number] += 1
        self._begun.add((name, depth))

        def written(place: re.Match[str]) -> str:
            number = int(place[1]) - 1
            form = "" if own.find("isLgl") else value(levels.get(str(number), own), "numFmt")
            return _numeral(counts.get(number, 1), form)

        pattern = "" if value(own, "numFmt") in ("bullet", "none") else value(own, "lvlText")
        indent = properties.find("ind") or own.find("pPr", "ind")
        left = _whole(indent.get("left") or indent.get("start")) if indent else 0
        return Layout(_PLACEHOLDER.sub(written, pattern[:40]).strip(), left + depth)

    def _setting(self, properties: Element, name: str) -> str:
        found, style = value(properties, "numPr", name), value(properties, "pStyle")
        for _ in range(limits.NESTING):
            if found or style not in self._styles:
                break
            found = value(self._styles[style], "pPr", "numPr", name)
            style = value(self._styles[style], "basedOn")
        return found


def _whole(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else 0


def _numeral(number: int, form: str) -> str:
    if form.endswith("Letter") and 0 < number < 100:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman") and 0 < number < 100:
        text = _TENS[number // 10] + _UNITS[number % 10]
    else:
        text = f"{number:02}" if form == "decimalZero" else str(number)
    return text.upper() if form.startswith("upper") else text
