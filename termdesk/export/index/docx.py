"""An index as a Word document, in named styles that a publisher can restyle."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from docx.enum.section import WD_SECTION
from docx.oxml.ns import qn

from termdesk.domain.document import Document
from termdesk.domain.index import Index, IndexEntry
from termdesk.export.index.punctuation import locator_separators
from termdesk.export.word import add_paragraph, add_style, new_document, packed
from termdesk.export.xml import clean


def render(index: Index, documents: Sequence[Document]) -> bytes:
    entries = index.entries
    document = new_document("Index")
    styles = [add_style(document, f"index {n}", indent=12 * n + 12, hanging=24) for n in (1, 2)]
    (columns,) = document.add_section(WD_SECTION.CONTINUOUS)._sectPr.xpath("./w:cols")
    columns.set(qn("w:num"), "2")

    def add(group: Iterable[IndexEntry], level: int) -> None:
        for entry in group:
            paragraph = add_paragraph(document, styles[level])
            paragraph.add_run(clean(entry.heading))
            for separator, locator in locator_separators(entry):
                paragraph.add_run(separator)
                paragraph.add_run(clean(locator.label)).bold = locator.defining or None
            add(entry.subentries, level + 1)

    for letter, group in groupby(entries, lambda entry: entry.letter):
        document.add_heading(letter, 2)
        add(group, 0)
    return packed(document)
