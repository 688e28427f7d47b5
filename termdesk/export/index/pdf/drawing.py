"""Draws an index's pages, and notes where its links and letters fall. Lengths are in points."""

import io
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from termdesk.domain.index import Index
from termdesk.export.index.pdf import fonts
from termdesk.export.index.pdf.columns import paged
from termdesk.export.index.pdf.rows import Fragment, fragments, rows
from termdesk.export.index.punctuation import Role, Run, headnote, punctuated

TITLE = "Index"
_LEADING, _GUTTER, _TITLE_SCALE = 1.2, 2, 1.9  # In ems.
_TITLE_ROWS = 5
_SIDE_MARGIN, _END_MARGIN = 0.14, 0.11  # As shares of the page.


class Spot(NamedTuple):
    page: int  # Among the index's own, from 0.
    box: tuple[float, float, float, float]  # Left, bottom, right, top.


class Drawing:
    def __init__(
        self, index: Index, size: tuple[float, float], folio: Callable[[int], str]
    ) -> None:
        self.letters: list[tuple[str, Spot]] = []
        self.entries: dict[int | None, Spot] = {}
        self.links: list[tuple[Run, Spot]] = []
        width, height = size
        # About 10 points on Letter or A4, and 8.5 in a trade book.
        self._em = em = max(min(size) / 62, min(8.5, min(size) / 36))
        self._page, self._headnote = 0, headnote(index) or ""
        self.pdf = io.BytesIO()
        # Or the file would name Helvetica, and a printer refuses a font that is not embedded.
        first_font: Any = fonts.font(fonts.ROMAN).fontName
        self._canvas = Canvas(self.pdf, size, invariant=True, initialFontName=first_font)
        left, top, leading = width * _SIDE_MARGIN, height * (1 - _END_MARGIN), em * _LEADING
        measure = (width - 2 * left - _GUTTER * em) / 2
        depth = int(height * (1 - 2 * _END_MARGIN) / leading)
        all_rows = list(rows(punctuated(index), measure / em))
        for columns in paged(all_rows, depth - _TITLE_ROWS, depth):
            self._head(folio(self._page), left, width - left, top)
            first = top - leading * (1 if self._page else 1 + _TITLE_ROWS)
            for x, column in zip((left, width - left - measure), columns, strict=True):
                for number, row in enumerate(column):
                    spot = self._draw(row.fragments, x + row.indent * em, first - number * leading)
                    if row.letter and not (number and column[number - 1].letter):
                        self.letters.append((row.letter, spot))
            self._canvas.showPage()
            self._page += 1
        self._canvas.save()

    def _head(self, folio: str, left: float, right: float, top: float) -> None:
        number, y = list(fragments(Run(folio), fonts.ROMAN)), top + 1.5 * self._em
        self._draw(number, right - self._em * sum(part.width for part in number), y)
        if self._page:
            self._draw(fragments(Run(TITLE), fonts.ITALIC), left, y)
        else:
            self._draw(fragments(Run(TITLE), fonts.BOLD, _TITLE_SCALE), left, top - 2.4 * self._em)
            self._draw(fragments(Run(self._headnote), fonts.ITALIC), left, top - 4.4 * self._em)

    def _draw(self, parts: Iterable[Fragment], left: float, y: float) -> Spot:
        em, x, parts = self._em, left, list(parts)
        text = self._canvas.beginText(x, y)
        for (font, scale), alike in groupby(parts, lambda part: (part.font, part.scale)):
            text.setFont(font, scale * em)
            text.textOut("".join(part.text for part in alike))
        self._canvas.drawText(text)
        bottom, top = round(y - 0.25 * em, 2), round(y + 0.9 * em, 2)
        for run, words in groupby(parts, lambda part: part.run):
            start, x = x, x + em * sum(part.width for part in words)
            spot = Spot(self._page, (round(start, 2), bottom, round(x, 2), top))
            if run.role is Role.HEADING:
                self.entries.setdefault(run.entry, spot)
            elif run.locator or run.entry:
                self.links.append((run, spot))
        return Spot(self._page, (left, bottom, x, top))
