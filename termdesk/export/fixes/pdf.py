"""Highlights places in a PDF, each with a comment. PDFium keeps a locked file locked."""

import ctypes
import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from termdesk.domain.errors import FileError
from termdesk.export.word_source import AUTHOR

Box = tuple[int, float, float, float, float]  # A sheet, and fractions of it from its top left.

_MAY_COMMENT = 1 << 5
_YELLOW = 255, 222, 64, 255
_IDS = re.compile(rb"/ID\[<(\w+)><(\w+)>\]")
_STEPS = 100_000


def commented(
    pdf: pdfium.PdfDocument, path: Path, comments: Iterable[tuple[Sequence[Box], str]]
) -> bytes:
    if not raw.FPDF_GetDocPermissions(pdf) & _MAY_COMMENT:
        raise FileError(path, "does not permit comments; its owner's password would allow them")
    marks = [
        (sheet, list(on_sheet), text)
        for boxes, text in comments
        for sheet, on_sheet in groupby(boxes, lambda box: box[0])
    ]
    content = io.BytesIO()
    try:
        for sheet, group in groupby(sorted(marks, key=lambda m: m[0]), lambda mark: mark[0]):
            with closing(pdf[sheet - 1]) as page:
                for _, boxes, text in group:
                    _highlight(page, boxes, text)
        pdf.save(content, flags=raw.FPDF_NO_INCREMENTAL)
    except pdfium.PdfiumError:
        raise FileError(path, "is damaged, so no copy with comments could be made") from None
    return _with_steady_id(content.getvalue())


def _with_steady_id(content: bytes) -> bytes:
    """PDFium makes up the version's id, and the file's if it had none. A lock needs the file's."""
    if not (found := _IDS.match(content, content.rfind(b"/ID["))):
        return content
    steady = hashlib.sha256(content[: found.start()]).hexdigest()[:32].encode()
    own = steady if found[1] == found[2] and b"/Encrypt" not in content[-2000:] else found[1]
    return b"%b/ID[<%b><%b>]%b" % (content[: found.start()], own, steady, content[found.end() :])


def _highlight(page: pdfium.PdfPage, boxes: Sequence[Box], text: str) -> None:
    shown = pdfium.PdfPosConv(page, (0, 0, _STEPS, _STEPS, 0))
    note = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)
    points = []
    for _, left, top, right, bottom in boxes:
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        quad = [shown.to_page(round(x * _STEPS), round(y * _STEPS)) for x, y in corners]
        raw.FPDFAnnot_AppendAttachmentPoints(
            note, raw.FS_QUADPOINTSF(*(n for p in quad for n in p))
        )
        points += quad
    xs, ys = zip(*points, strict=True)
    raw.FPDFAnnot_SetRect(note, raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
    raw.FPDFAnnot_SetColor(note, raw.FPDFANNOT_COLORTYPE_Color, *_YELLOW)
    raw.FPDFAnnot_SetFlags(note, raw.FPDF_ANNOT_FLAG_PRINT)
    for key, value in ((b"T", AUTHOR), (b"Contents", text)):
        wide = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le", "replace"))
        raw.FPDFAnnot_SetStringValue(note, key, ctypes.cast(wide, raw.FPDF_WIDESTRING))
    raw.FPDFPage_CloseAnnot(note)
