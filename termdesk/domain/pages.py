"""What the user has said about a PDF's pages."""

from dataclasses import dataclass

# Sheets count from 1 by position in the file, whatever is printed on them. Both ends are included.
SheetRange = tuple[int, int]


@dataclass(frozen=True, slots=True)
class PageSetup:
    include: tuple[SheetRange, ...] = ()  # Read even if they look like contents or an index.
    exclude: tuple[SheetRange, ...] = ()  # Wins over `include`.
    # (sheet, printed number): (9, "1") numbers the sheets from the ninth on as 1, 2, 3...
    numbering: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Sheets that were wholly or partly kept out of the analysis."""

    sheets: SheetRange
    reason: str  # "contents", "index", "bibliography"...
