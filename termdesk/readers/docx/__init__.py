"""Word documents, read as if every tracked change were accepted."""

from collections import defaultdict

from termdesk.domain.document import Document
from termdesk.domain.errors import FileError
from termdesk.readers.docx.body import BodyWalker
from termdesk.readers.docx.styles import StyleSheet
from termdesk.readers.elements.container import Container, member_at, open_container
from termdesk.readers.elements.look import PLAIN
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources


def read(request: Request) -> Document:
    sources = Sources(request)
    with open_container(sources, "a Word document") as container:
        main = next(iter(_related(container, "")["officeDocument"].values()), "word/document.xml")
        body = container.xml(main).find("body")
        if body is None:
            raise FileError(request.path, "is not a Word document")
        related = _related(container, main)
        styles = StyleSheet(next(map(container.xml, related["styles"].values()), None))
        notes = {
            (f"{note.tag}Reference", note.get("id")): note
            for member in [*related["footnotes"].values(), *related["endnotes"].values()]
            for note in container.xml(member).elements()
        }
        diagrams = {link: container.xml(member) for link, member in related["diagramData"].items()}
    walker = BodyWalker(sources, styles, notes, diagrams)
    walker.content(body, PLAIN)
    return walker.document()


def _related(container: Container, member: str) -> defaultdict[str, dict[str, str]]:
    """The members that `member` uses, by type and then by id.

    A type is the last word of its address, which is the same in strict OOXML.
    """
    folder, slash, name = member.rpartition("/")
    listing = f"{folder}{slash}_rels/{name}.rels"
    related: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for link in container.xml(listing).elements() if listing in container else ():
        if (target := member_at(link.get("Target"), member)) in container:
            related[link.get("Type").rpartition("/")[2]][link.get("Id")] = target
    return related
