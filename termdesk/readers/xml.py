"""An .xml file, handed to the reader that its root element calls for."""

from termdesk.domain.document import Document
from termdesk.domain.errors import FileError
from termdesk.readers import dita, docbook, html
from termdesk.readers.dita.links import TOPICS, is_map
from termdesk.readers.elements.tree import Element
from termdesk.readers.elements.xml_parser import open_xml
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources


def read(request: Request) -> Document:
    sources = Sources(request)
    root = open_xml(request.path, sources)
    if root.tag == "html":
        return html.read_tree(root, sources)
    declared = f"{root.origin.text[: root.start]} {' '.join(root.attributes.values())}"
    if "docbook.org" in declared or "DTD DocBook" in declared:
        return docbook.read_tree(root, sources)
    if "DTD DITA" in declared or "topic/topic" in declared or _has_dita_root(root):
        return dita.read_tree(root, sources)
    if root.tag in docbook.SECTIONS.split():
        return docbook.read_tree(root, sources)
    raise FileError(
        request.path, f"is XML that starts with <{root.tag}>, not DITA, DocBook or XHTML"
    )


def _has_dita_root(root: Element) -> bool:
    """Both formats have topics and references, but only DocBook's hold paragraphs called para."""
    is_topic = root.tag in ("dita", *TOPICS) and not any(root.search("para"))
    return is_topic or is_map(root)
