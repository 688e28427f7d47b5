"""Recognises the matter around a book's text: contents, index, bibliography and the like."""

import re
from collections.abc import Iterable
from itertools import pairwise

from termdesk.domain.document import BlockKind
from termdesk.domain.pages import LeftOut, PageSetup, SheetRange
from termdesk.readers.pdf.headings import unnumbered
from termdesk.readers.pdf.layout import Line, Paragraph, Sheet, row_text, rows

_CONTENTS = re.compile(
    r"(?:(?:short|brief|detailed|table of) )*contents(?: at a glance| in brief)?"
    r"|(?:(?:list|table) of )?(?:figures|tables|illustrations|examples|listings|exhibits)",
    re.IGNORECASE,
)
_INDEX = re.compile(r"(?:[\w,-]+ ){0,4}index(?: of(?: \w+){1,4})?", re.IGNORECASE)
_BIBLIOGRAPHY = re.compile(
    r"(?:selected |cited )?(?:bibliography|references)|(?:works|literature|references) cited",
    re.IGNORECASE,
)
_LICENCE = re.compile(
    r"(?:the )?(?:GNU (?:\w+ ){1,3}Licen[cs]e|Apache Licen[cs]e|Mozilla Public Licen[cs]e"
    r"|Creative Commons .{0,60}Licen[cs]e|Open Publication Licen[cs]e)(?:,? \(?v.{1,12})?",
    re.IGNORECASE,
)
_LEGAL = re.compile(r"\b(?:licen[cs]e[ds]?|licensor|copyright|warrant(?:y|ies))\b", re.IGNORECASE)
_CITATION = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|^\[\w+\]|\bpp\.|\bdoi\b|https?:|\bISBN\b")
_PAGE = r"(?:(?:[A-Z]{1,2}|\d{1,2})[-–])?(?:\d{1,4}|[ivxlc]{1,8})"
_ENDS_IN_PAGE = re.compile(rf"(?:^|\s|\D\.)({_PAGE})$")
_LOCATOR = re.compile(rf"(?:, ?|\. ?\. ?|[a-z)] ){_PAGE}[a-z]{{0,2}}[,.]?$|^[\d, –-]+$|\b[Ss]ee\b")
_LEADER = re.compile(r"(?:[.·_] ?){4}|……")
_COPYRIGHT = re.compile(r"©|\bCopyright\b")
_IMPRINT = re.compile(
    r"ISBN|rights reserved|permission is granted|published by|printed in|library of congress"
    r"|no part of this|licensed under",
    re.IGNORECASE,
)
_FRONT = 8  # Sheets among which a copyright page is looked for.


class Omissions:
    """Keeps to the user's ranges, and remembers what was left out and why."""

    def __init__(self, setup: PageSetup) -> None:
        self._setup = setup
        self._sheets: set[tuple[str, int]] = set()

    def allow(self, sheets: Iterable[int], reason: str) -> bool:
        """Whether something on these sheets may be left out. If so, it is recorded."""
        sheets = set(sheets)
        if any(within(sheet, self._setup.include) for sheet in sheets):
            return False
        self._sheets.update((reason, sheet) for sheet in sheets if not self.excludes(sheet))
        return True

    def excludes(self, sheet: int) -> bool:
        return within(sheet, self._setup.exclude)

    def record(self, sheet_count: int) -> tuple[LeftOut, ...]:
        excluded = {("excluded", n) for n in range(1, sheet_count + 1) if self.excludes(n)}
        found: list[LeftOut] = []
        for reason, sheet in sorted(self._sheets | excluded):
            first = sheet
            if found and (found[-1].reason, found[-1].sheets[1]) == (reason, sheet - 1):
                first = found.pop().sheets[0]
            found.append(LeftOut((first, sheet), reason))
        return tuple(sorted(found, key=lambda left_out: left_out.sheets))


def within(sheet: int, ranges: tuple[SheetRange, ...]) -> bool:
    return any(first <= sheet <= last for first, last in ranges)


def drop_listings(sheets: list[Sheet], sheet_count: int, omissions: Omissions) -> None:
    """Takes the lines of contents, index and front matter off their sheets."""
    front = _front_matter(sheets) if sheet_count > 3 else []
    previous = None
    for sheet in sheets:
        if not sheet.lines:
            continue
        by_row = rows(sheet.lines)
        late = sheet.number > 0.6 * sheet_count
        if gone := _index(by_row, previous == "index", late):
            previous = "index"
        elif gone := _contents(by_row, previous == "contents"):
            previous = "contents"
        else:
            previous = None
        if previous and omissions.allow([sheet.number], previous):
            dropped = set(gone)
            sheet.lines = [line for line in sheet.lines if line not in dropped]
    for sheet in front:
        if sheet.lines and omissions.allow([sheet.number], "front matter"):
            sheet.lines, sheet.sideways = [], []


def _titled(by_row: list[list[Line]], title: re.Pattern[str]) -> int | None:
    for position, row in enumerate(by_row):
        if len(row) < 3 and len(text := row_text(row)) < 70 and title.fullmatch(unnumbered(text)):
            return position
    return None


def _contents(by_row: list[list[Line]], continued: bool) -> list[Line]:
    pages = {
        position: match[1]
        for position, row in enumerate(by_row)
        if (match := _ENDS_IN_PAGE.search(row[-1].text[-10:]))
        and (len(row) > 1 or row[0].text != match[1])
    }
    if not pages:
        return []
    led = {position for position in pages if _LEADER.search(row_text(by_row[position]))}
    title = _titled(by_row[: max(pages)], _CONTENTS)
    if title is not None and not (continued and min(pages) < title):
        start = title
    elif continued:
        start = 0
    elif len(led) >= 5:
        start = min(led)
    else:
        return []
    entries: list[int] = []
    for position in pages:
        if position >= start and position - (entries[-1] if entries else start) <= 5:
            entries.append(position)
    if len(led) > len(entries) / 2:  # What follows may end in a number by chance.
        while len(entries) > 1 and entries[-1] not in led and entries[-1] > entries[-2] + 1:
            entries.pop()
    if not entries or len(entries) < 0.4 * (entries[-1] - start):
        return []
    numbers = [int(pages[position]) for position in entries if pages[position].isdigit()]
    rising = sum(a <= b for a, b in pairwise(numbers)) >= 0.8 * (len(numbers) - 1)
    whole_sheet = continued and entries[-1] == len(by_row) - 1
    if not (rising or (led and (continued or title is not None))):
        return []
    if len(entries) < 3 and not (led or whole_sheet):
        return []
    return [line for row in by_row[start : entries[-1] + 1] for line in row]


def _index(by_row: list[list[Line]], continued: bool, late: bool) -> list[Line]:
    title = _titled(by_row, _INDEX) if late or continued else _titled(by_row[:2], _INDEX)
    if title is None and not continued and not late:
        return []
    for start in {0 if continued else title or 0, title or 0}:
        lines = [line for row in by_row[start:] for line in row]
        entries = [line.text for line in lines if len(line.text) > 1]
        located = sum(bool(_LOCATOR.search(text[-40:])) for text in entries)
        if continued and start == 0:
            if located >= 0.4 * len(entries):
                return lines
        elif title is not None:
            if located >= max(3, 0.45 * len(entries)) and not _is_table(lines):
                return lines
        elif located >= max(30, 0.6 * len(entries)) and _is_alphabetical(entries):
            return lines
    return []


def _is_table(lines: list[Line]) -> bool:
    return sum(line.cell is not None or line.text.isdigit() for line in lines) > 0.6 * len(lines)


def _is_alphabetical(entries: list[str]) -> bool:
    initials = [text[0].lower() for text in entries if text[0].isalpha() and ", " in text]
    return sum(a <= b for a, b in pairwise(initials)) > max(20, 0.75 * len(initials))


def _front_matter(sheets: list[Sheet]) -> list[Sheet]:
    """The copyright page, with the title pages and the dedication around it."""
    texts = [row_text(sheet.lines) for sheet in sheets[:_FRONT]]
    for position, text in enumerate(texts):
        lines = sheets[position].lines
        first = next((i for i, line in enumerate(lines) if _COPYRIGHT.search(line.text)), None)
        if first is None or not _IMPRINT.search(text) or len(text) > 4000:
            continue
        if sum(len(line.text) for line in lines[:first]) > 700:  # A notice under real text.
            continue
        start, end = position, position + 1
        while start and len(texts[start - 1]) < 600:
            start -= 1
        while end < len(texts) and _is_dedication(texts[end]):
            end += 1
        return sheets[start:end]
    return []


def _is_dedication(text: str) -> bool:
    return not text or (
        len(text) < 500 and text.startswith(("To ", "For ", "Dedicat", "In memory"))
    )


def drop_sections(found: list[Paragraph], omissions: Omissions) -> list[Paragraph]:
    """Bibliographies and standard licences, each known by its heading and borne out by its text."""
    kept: list[Paragraph] = []
    position = 0
    while position < len(found):
        section, reason = _section_at(found, position)
        position += len(section)
        for paragraph in section:
            if not (reason and omissions.allow((line.sheet for line in paragraph.lines), reason)):
                kept.append(paragraph)
    return kept


def _section_at(found: list[Paragraph], start: int) -> tuple[list[Paragraph], str | None]:
    heading = found[start]
    title = unnumbered(heading.text) if heading.kind is BlockKind.HEADING else ""
    is_licence = _LICENCE.fullmatch(title)
    if not is_licence and not _BIBLIOGRAPHY.fullmatch(title):
        return [heading], None
    end = start + 1
    while end < len(found) and not 0 < found[end].level <= heading.level:
        end += 1
    section = found[start:end]
    texts = [paragraph.text for paragraph in section if paragraph.kind is not BlockKind.HEADING]
    length = sum(map(len, texts))
    if is_licence and sum(len(_LEGAL.findall(text)) for text in texts) > max(8, length / 600):
        return section, "licence"
    cited = sum(len(text) for text in texts if _CITATION.search(text))
    if not is_licence and texts and cited >= length / 2 and " shall " not in " ".join(texts):
        return section, "bibliography"
    return [heading], None
