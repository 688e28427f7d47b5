"""Tells the user which pages gave no text, and what to do about it."""

from termdesk.readers.pdf.layout import Sheet
from termdesk.readers.pdf.opening import DAMAGED

_OCR = "run OCR (text recognition) on the file, with Acrobat or OCRmyPDF for example"


def why_no_text(sheets: list[Sheet]) -> str:
    """Completes a sentence that starts with the file's name."""
    if any(sheet.garbled for sheet in sheets):
        return f"has fonts that hide which letters they draw; export it again or {_OCR}"
    if any(sheet.pictured for sheet in sheets):
        return f"is a scan with no text in it; {_OCR}, and open the result"
    return DAMAGED if any(sheet.damaged for sheet in sheets) else "has only blank pages"


def unread_pages(sheets: list[Sheet], pages: list[str]) -> tuple[str, ...]:
    pictures = [sheet.number for sheet in sheets if sheet.pictured and not sheet.lines]
    garbled = [sheet.number for sheet in sheets if sheet.garbled]
    damaged = [sheet.number for sheet in sheets if sheet.damaged]
    notices = (
        (pictures, f"There are only pictures on {{}}; to read any words in them, {_OCR}."),
        (garbled, f"The fonts on {{}} hide which letters they draw; to read them, {_OCR}."),
        (damaged, "The file is damaged on {}, which could not be read."),
    )
    return tuple(notice.format(_named(found, pages)) for found, notice in notices if found)


def _named(sheets: list[int], pages: list[str]) -> str:
    ranges: list[list[int]] = []
    for sheet in sheets:
        if ranges and ranges[-1][-1] == sheet - 1:
            ranges[-1][1:] = [sheet]
        else:
            ranges.append([sheet])
    printed = ", ".join("–".join(pages[sheet - 1] for sheet in ends) for ends in ranges)
    counted = ", ".join("–".join(map(str, ends)) for ends in ranges)
    plural = "s" * (len(sheets) > 1)
    where = "" if printed == counted else f" (sheet{plural} {counted} of the file)"
    return f"page{plural} {printed}{where}"
