"""Works out the number printed on each sheet."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

_NUMERALS = (
    *(("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50)),
    *(("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1)),
)
_ARABIC = re.compile(r"(.*?)([0-9]{1,9})")


class Series(NamedTuple):
    """A way of numbering consecutive sheets."""

    prefix: str  # As in "G-12".
    numerals: str  # "1", "i" or "I".
    offset: int  # The printed number less the sheet's.

    def page(self, sheet: int) -> str | None:
        number = sheet + self.offset
        if number < (self.numerals != "1"):
            return None
        if self.numerals == "1":
            return f"{self.prefix}{number}"
        return _roman(number).upper() if self.numerals == "I" else _roman(number)


def series_of(printed: str, sheet: int) -> Series | None:
    if match := _ARABIC.fullmatch(printed):
        return Series(match[1], "1", int(match[2]) - sheet)
    rest, number = printed.lower(), 0
    for letters, value in _NUMERALS:
        while rest.startswith(letters):
            rest, number = rest[len(letters) :], number + value
    if not number or _roman(number) != printed.lower():
        return None
    return Series("", "I" if printed.isupper() else "i", number - sheet)


def page_numbers(
    labels: list[str], seen: dict[int, Series], by_hand: tuple[tuple[int, str], ...]
) -> list[str]:
    """From the user, or else the file's labels, or else the page, or else the sheet's position."""
    settings = {sheet: printed.strip() for sheet, printed in by_hand}
    set_sheets, seen_sheets = sorted(settings), sorted(seen)
    pages = []
    for sheet, label in enumerate(labels, 1):
        page = None
        if position := bisect_right(set_sheets, sheet):
            first = set_sheets[position - 1]
            series = series_of(settings[first], first)
            page = settings[first] if sheet == first else series and series.page(sheet)
        pages.append(page or label or _inferred(sheet, seen, seen_sheets) or str(sheet))
    return pages


def _inferred(sheet: int, seen: dict[int, Series], seen_sheets: list[int]) -> str | None:
    """An unnumbered sheet usually opens a chapter, so it counts back from the next number."""
    position = bisect_left(seen_sheets, sheet)
    if position < len(seen_sheets):
        series = seen[seen_sheets[position]]
        if sheet + series.offset > 0:
            return series.page(sheet)
    return seen[seen_sheets[position - 1]].page(sheet) if position else None


def _roman(number: int) -> str:
    letters = ""
    for numeral, value in _NUMERALS:
        count, number = divmod(number, value)
        letters += numeral * count
    return letters
