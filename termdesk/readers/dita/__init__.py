"""DITA: a topic, or a map with its submaps and topics, with reused text filled in."""

from termdesk.domain.document import Document
from termdesk.readers.dita.links import Links, is_map
from termdesk.readers.dita.maps import MapWalker
from termdesk.readers.elements.look import PLAIN
from termdesk.readers.elements.tree import Element
from termdesk.readers.elements.xml_parser import open_xml
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources


def read(request: Request) -> Document:
    sources = Sources(request)
    return read_tree(open_xml(request.path, sources), sources)


def read_tree(root: Element, sources: Sources) -> Document:
    walker = MapWalker(sources, Links(sources, root))
    if is_map(root):
        walker.read_map(root)
    else:
        walker.visit(root, PLAIN)
    return walker.document()
