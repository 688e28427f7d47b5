"""Adds an index's pages to a PDF, with their links, labels and bookmarks."""

import io
from collections.abc import Sequence

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.annotations import Link
from pypdf.generic import Fit

from termdesk.domain.index import Index
from termdesk.export import STAMP
from termdesk.export.index.pdf.drawing import TITLE, Drawing, Spot
from termdesk.export.index.pdf.labels import carrying_on, set_labels


def bound(pdf: PdfWriter, labels: Sequence[str], index: Index, size: tuple[float, float]) -> bytes:
    """`labels` are the printed numbers of the pages that `pdf` has so far, if any."""
    book, folio = list(pdf.pages), carrying_on(labels)
    drawing = Drawing(index, size, folio)
    pages = [pdf.add_page(page) for page in PdfReader(drawing.pdf).pages]
    for run, spot in drawing.links:
        if not run.locator:
            entry = drawing.entries[run.entry]
            target, view = len(book) + entry.page, _at(entry)
        elif book and run.locator.place.sheet:
            target = run.locator.place.sheet - 1
            view = _top_of(book[target])
        else:
            continue
        pdf.add_annotation(
            pages[spot.page], Link(rect=spot.box, target_page_index=target, fit=view)
        )
    parent = pdf.add_outline_item(
        title=TITLE, page_number=pages[0], fit=_top_of(pages[0]), is_open=False
    )
    for letter, spot in drawing.letters:
        pdf.add_outline_item(
            title=letter, page_number=pages[spot.page], parent=parent, fit=_at(spot)
        )
    set_labels(pdf, [*labels, *map(folio, range(len(pages)))])
    pdf.pdf_header += f"\n%âãÏÓ {STAMP}"  # A comment, which by custom starts with binary bytes.
    pdf.write(content := io.BytesIO())
    return content.getvalue()


def _at(spot: Spot) -> Fit:
    """With no zoom, so that the reader's own is kept."""
    return Fit.xyz(top=spot.box[3] + 12)


def _top_of(page: PageObject) -> Fit:
    return Fit.xyz(top=page.cropbox.top)
