"""Writes small Word files, and reads their tracked changes."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SPACES = f'xmlns:w="{W}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(r if r.startswith('<') else run(r) for r in runs)}</w:p>"


def text_box(new, old):
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:txbxContent>{new}</w:txbxContent></mc:Choice>"
        f"<mc:Fallback><w:txbxContent>{old}</w:txbxContent></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def write_docx(path, body, footnote=""):
    def link(kind, target):
        one = f'<Relationship Id="1" Type="{_LINKS}/{kind}" Target="{target}"/>'
        return f"<Relationships>{one}</Relationships>"

    members = {
        "_rels/.rels": link("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": link("footnotes", "footnotes.xml"),
        "word/document.xml": f"<?xml version='1.0'?>\r\n<w:document {_SPACES}>"
        f"<w:body>{body}<w:sectPr /></w:body></w:document>",
        "word/footnotes.xml": f'<w:footnotes {_SPACES}><w:footnote w:id="1">{footnote}'
        "</w:footnote></w:footnotes>",
        "word/media/picture.png": "not really a picture",
    }
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def members(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def marked_up(content, member="word/document.xml"):
    """Each paragraph's own text, with TermDesk's changes as [-old-] and {+new+}."""
    shown = []
    for found in etree.fromstring(members(content)[member]).iter(f"{{{W}}}p"):
        words = ""
        for text in found.iter(f"{{{W}}}t", f"{{{W}}}delText"):
            change = text.getparent().getparent()
            if next(text.iterancestors(f"{{{W}}}p")) is not found:
                continue
            if change.get(f"{{{W}}}author") != "TermDesk":
                words += text.text
            else:
                words += f"{{+{text.text}+}}" if change.tag.endswith("ins") else f"[-{text.text}-]"
        shown.append(words.replace("-][-", ""))
    return shown
