"""Word documents, read as if every tracked change were accepted."""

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
        main = _related(container, "").get("officeDocument", "word/document.xml")
        body = container.xml(main).find("body")
        if body is None:
            raise FileError(request.path, "is not a Word document")
        related = _related(container, main)
        styles = StyleSheet(container.xml(related["styles"]) if "styles" in related else None)
        notes = {
            (f"{note.tag}Reference", note.get("id")): note
            for kind in ("footnotes", "endnotes")
            if kind in related
            for note in container.xml(related[kind]).elements()
        }
    walker = BodyWalker(sources, styles, notes)
    walker.walk(body.children, PLAIN)
    return walker.document()


def _related(container: Container, member: str) -> dict[str, str]:
    """The members that `member` uses, by the last word of their type, as in strict OOXML too."""
    folder, slash, name = member.rpartition("/")
    listing = f"{folder}{slash}_rels/{name}.rels"
    if listing not in container:
        return {}
    return {
        link.get("Type").rpartition("/")[2]: target
        for link in container.xml(listing).elements()
        if (target := member_at(link.get("Target"), member)) in container
    }
