"""Opens a PDF, or says plainly why it cannot be opened."""

from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from termdesk.domain.errors import FileError, LockedFileError
from termdesk.readers import limits

DAMAGED = "is damaged or incomplete; download or export it again"


def open_pdf(path: Path, password: str | None = None) -> pdfium.PdfDocument:
    """The caller closes it. PDFium is not thread-safe, so keep to one thread in a process."""
    with path.open("rb") as file:
        is_pdf = b"%PDF" in file.read(1024)
    if not is_pdf:
        raise FileError(path, "is not a PDF, despite its name")
    try:
        pdf = _open(path, password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            cause = "locked, and that password is wrong" if password else "locked with a password"
            raise LockedFileError(path, f"is {cause}") from None
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise FileError(
                path, "is protected by rights management; ask for an unprotected copy"
            ) from None
        raise FileError(path, DAMAGED) from None
    if len(pdf) > limits.SHEETS:
        pdf.close()
        raise FileError(path, f"is over the limit of {limits.SHEETS:,} pages")
    return pdf


def _open(path: Path, password: str | None) -> pdfium.PdfDocument:
    if password:
        try:
            return pdfium.PdfDocument(path, password=password)
        except (pdfium.PdfiumError, UnicodeError):
            pass  # One password serves a whole folder, where other files may open without any.
    return pdfium.PdfDocument(path)
