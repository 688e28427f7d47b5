"""What is found on a sheet. Lengths are in points from the top left, with the text upright."""

from dataclasses import dataclass, field
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Style


class Frame(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Run(NamedTuple):
    """Characters in one style. `text[i]` is the sheet's character `start + i`."""

    start: int
    text: str
    styles: tuple[Style, ...]
    size: float
    baseline: float
    spaced: bool  # A space comes before it.


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline, up to any gap as wide as those between columns or cells."""

    sheet: int
    runs: list[Run]
    left: float
    right: float
    cell: Frame | None = None  # In a ruled table.
    in_row: bool = False  # Another line of its column stands beside it.
    text: str = field(init=False)
    size: float = field(init=False)
    baseline: float = field(init=False)
    bold: bool = field(init=False)
    code: bool = field(init=False)

    def __post_init__(self) -> None:
        self.measure()

    def measure(self) -> None:
        """Call after changing the runs."""
        main = self.runs[0]
        if len(self.runs) == 1:
            self.text = main.text
            self.bold, self.code = Style.BOLD in main.styles, Style.CODE in main.styles
        else:
            self.text = "".join([" " * run.spaced + run.text for run in self.runs]).lstrip(" ")
            code = [run for run in self.runs if Style.CODE in run.styles]
            worded = [run for run in self.runs if _is_worded(run)]
            amounts: dict[float, int] = {}
            for run in worded or self.runs:
                amounts[run.size] = amounts.get(run.size, 0) + len(run.text)
            main = max(worded or self.runs, key=lambda run: (amounts[run.size], len(run.text)))
            # Small type may be a superscript, or a tag beside a line of a listing.
            if amounts[main.size] < (6 if code else 4):
                main = max(self.runs, key=lambda run: run.size)
            worded = [run for run in worded if run.size > 0.85 * main.size or len(run.text) > 5]
            self.code = bool(code) and not worded
            self.bold = all(Style.BOLD in run.styles for run in worded or [main])
        self.size, self.baseline = main.size, main.baseline

    def follows(self, other: "Line") -> bool:
        """Whether it was drawn straight after the other, as the lines of one cell are."""
        last = other.runs[-1]
        return 0 <= self.runs[0].start - last.start - len(last.text) < 6

    def is_raised(self, run: Run) -> bool:
        return run.size < 0.9 * self.size and self.baseline - run.baseline > 0.15 * self.size


def _is_worded(run: Run) -> bool:
    masked = Style.CODE in run.styles or Style.MATHS in run.styles
    return not masked and any(map(str.isalpha, run.text))


@dataclass(slots=True)
class Sheet:
    number: int
    height: float = 0
    lines: list[Line] = field(default_factory=list)  # In the order in which they were drawn.
    sideways: list[Line] = field(default_factory=list)
    label: str = ""
    pictured: bool = False
    damaged: bool = False
    garbled: bool = False


@dataclass(slots=True, eq=False)
class Paragraph:
    kind: BlockKind
    lines: list[Line]
    margin: float  # How far to the right its last line could have run.
    level: int = 0

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


def rows(lines: list[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from top to bottom and from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < 0.4 * line.size:
            found[-1].append(line)
        else:
            found.append([line])
    for row in found:
        if len(row) > 1:
            row.sort(key=lambda line: line.left)
    return found


def row_text(row: list[Line]) -> str:
    return " ".join([line.text for line in row])
