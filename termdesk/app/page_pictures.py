"""Draws a PDF's pages in a process of its own, since PDFium is not thread-safe and can crash."""

import multiprocessing
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termdesk.domain.errors import LockedFileError, UserError

_MOST_PIXELS = 12_000_000  # A larger page is drawn at this size and stretched.
_PATIENCE_SECONDS = 30
_IDLE_SECONDS = 2
_STEPS = 100_000


class Source(NamedTuple):
    path: Path
    passwords: Sequence[str]
    reading: int  # Another number means that the file may have changed.


class Picture(NamedTuple):
    width: int
    height: int
    # For each character, its left, top, right and bottom as fractions of the sheet as shown.
    glyphs: NDArray[np.float32]
    pixels: bytes = b""  # Blue, green, red and a spare byte.


class Draughtsman:
    """Its methods wait for the answer, and give None if PDFium fails, hangs or crashes."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def sizes(self, source: Source) -> list[tuple[float, float]] | None:
        """Each sheet's width and height in points."""
        sizes: list[tuple[float, float]] | None = self._ask(source, None, 0)
        return sizes

    def draw(self, source: Source, sheet: int, width: int) -> Picture | None:
        """Sheets count from 0."""
        picture: Picture | None = self._ask(source, sheet, width)
        return picture

    def dismiss(self) -> None:
        self._process.kill()
        self._process.join()

    def _ask(self, *request: object) -> Any:
        with suppress(EOFError, OSError):
            self._line.send(request)
            if self._line.poll(_PATIENCE_SECONDS):
                if isinstance(answer := self._line.recv(), Picture):
                    return answer._replace(pixels=self._line.recv_bytes())
                return answer
        self.dismiss()
        return None


def _serve(window: "Connection[Any, Any]") -> None:
    import pypdfium2 as pdfium

    opened: dict[Source, Any] = {}
    with suppress(EOFError, OSError, KeyboardInterrupt):  # The window has gone.
        while True:
            if not window.poll(_IDLE_SECONDS):
                opened = {}  # On Windows, an open file could not be replaced by a new proof.
            source, sheet, width = window.recv()
            try:
                opened = {source: opened.get(source) or _open(source)}
                pdf = opened[source]
                if sheet is None:
                    window.send([pdf.get_page_size(n) for n in range(len(pdf))])
                else:
                    picture = _draw(pdf[sheet], width)
                    window.send(picture._replace(pixels=b""))
                    window.send_bytes(picture.pixels)  # Unpickled, they would be copied again.
            except (UserError, OSError, pdfium.PdfiumError):
                window.send(None)


def _open(source: Source) -> Any:
    from termdesk.readers.pdf import open_pdf

    for password in source.passwords:
        with suppress(LockedFileError):
            return open_pdf(source.path, password)
    return open_pdf(source.path)


def _draw(page: Any, width: int) -> Picture:
    import pypdfium2 as pdfium

    across, down = page.get_size()
    scale = min(width / across, (_MOST_PIXELS / (across * down)) ** 0.5)
    bitmap = page.render(scale=scale, force_bitmap_format=pdfium.raw.FPDFBitmap_BGRx)
    text = page.get_textpage()
    boxes = [text.get_charbox(index, loose=True) for index in range(text.count_chars())]
    # Cropping and rotation are linear, so three points settle where every other is shown.
    shown = pdfium.PdfPosConv(page, (0, 0, _STEPS, _STEPS, 0))
    known = np.array([(0, 0), (across, 0), (0, down)])
    origin, *axes = np.array([shown.to_bitmap(*point) for point in known.tolist()]) / _STEPS
    corners = np.reshape(boxes, (-1, 2, 2)) / (across, down) @ (axes - origin) + origin
    glyphs = np.hstack([corners.min(1), corners.max(1)]).astype(np.float32)
    return Picture(bitmap.width, bitmap.height, glyphs, bytes(bitmap.buffer))
