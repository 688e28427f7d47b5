"""New Word documents."""

import io

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from termdesk.export import STAMP
from termdesk.export.archive import undated


def new_document(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title, "", STAMP
    document.add_heading(title, 1)
    return document


def add_style(
    document: Document, name: str, indent: int, hanging: int | None = None, after: int = 0
) -> str:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.base_style = document.styles["Normal"]
    layout = style.paragraph_format
    layout.left_indent, layout.first_line_indent = Pt(indent), Pt(-(hanging or indent))
    layout.space_after, layout.line_spacing = Pt(after), 1.0
    return str(style.style_id)


def add_paragraph(document: Document, style_id: str) -> Paragraph:
    paragraph = document.add_paragraph()
    paragraph._p.style = style_id  # Setting it by name searches every style, every time.
    return paragraph


def packed(document: Document) -> bytes:
    document.save(content := io.BytesIO())
    return undated(content)
