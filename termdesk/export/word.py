"""A glossary or an index as a Word document, in named styles that a publisher can restyle."""

import io
import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from termdesk.domain.entries import GlossaryEntry, IndexEntry
from termdesk.export import STAMP, UNDEFINED
from termdesk.export.punctuation import locator_separators

_FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def glossary(entries: Sequence[GlossaryEntry]) -> bytes:
    document = _new_document("Glossary")
    style = _add_style(document, "Glossary Entry", indent=18, after=6)
    for letter, group in groupby(entries, lambda entry: entry.letter):
        document.add_heading(letter, 2)
        for entry in group:
            paragraph = _add_paragraph(document, style)
            paragraph.add_run(_clean(entry.term)).bold = True
            meaning = paragraph.add_run(f"\u2002{_clean(entry.definition or UNDEFINED)}")
            meaning.italic = entry.definition is None or None
    return _packed(document)


def index(entries: Sequence[IndexEntry]) -> bytes:
    document = _new_document("Index")
    styles = [_add_style(document, f"index {n}", indent=12 * n + 12, hanging=24) for n in (1, 2)]
    (columns,) = document.add_section(WD_SECTION.CONTINUOUS)._sectPr.xpath("./w:cols")
    columns.set(qn("w:num"), "2")

    def add(group: Iterable[IndexEntry], level: int) -> None:
        for entry in group:
            paragraph = _add_paragraph(document, styles[level])
            paragraph.add_run(_clean(entry.heading))
            for separator, locator in locator_separators(entry):
                paragraph.add_run(separator)
                paragraph.add_run(_clean(locator.label)).bold = locator.defining or None
            add(entry.subentries, level + 1)

    for letter, group in groupby(entries, lambda entry: entry.letter):
        document.add_heading(letter, 2)
        add(group, 0)
    return _packed(document)


def is_export(path: Path) -> bool:
    try:
        with ZipFile(path) as package, package.open("docProps/core.xml") as properties:
            return STAMP.encode() in properties.read(4096)
    except (BadZipFile, KeyError, NotImplementedError, RuntimeError, zlib.error):
        return False


def _new_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title, "", STAMP
    document.add_heading(title, 1)
    return document


def _add_style(
    document: Document, name: str, indent: int, hanging: int | None = None, after: int = 0
) -> str:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.base_style = document.styles["Normal"]
    layout = style.paragraph_format
    layout.left_indent, layout.first_line_indent = Pt(indent), Pt(-(hanging or indent))
    layout.space_after, layout.line_spacing = Pt(after), 1.0
    return str(style.style_id)


def _add_paragraph(document: Document, style_id: str) -> Paragraph:
    paragraph = document.add_paragraph()
    paragraph._p.style = style_id  # Setting it by name searches every style, every time.
    return paragraph


def _clean(text: str) -> str:
    return _FORBIDDEN_IN_XML.sub("", text)


def _packed(document: Document) -> bytes:
    """Repacked without clock times, so that the same entries give the same bytes."""
    dated, plain = io.BytesIO(), io.BytesIO()
    document.save(dated)
    with ZipFile(dated) as source, ZipFile(plain, "w") as target:
        for member in source.infolist():
            target.writestr(ZipInfo(member.filename), source.read(member), member.compress_type)
    return plain.getvalue()
