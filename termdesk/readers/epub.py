"""EPUB books: the chapters in spine order, without the pages around them."""

import re
from collections.abc import Iterator

from termdesk.domain.document import Document
from termdesk.domain.errors import FileError
from termdesk.readers.elements.container import Container, member_at, open_container
from termdesk.readers.elements.html_parser import parse_html
from termdesk.readers.elements.look import BLOCK, PLAIN
from termdesk.readers.elements.tree import Element
from termdesk.readers.html import HEADINGS, PageWalker, purposes
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

_ENCRYPTION = "META-INF/encryption.xml"
_NOT_CHAPTERS = {"cover", "toc", "index", "copyright-page", "title-page", "titlepage", "colophon"}
# Not "index": converters give that name to the whole book.
_NOT_CHAPTER_NAME = re.compile(r"(?:.*/)?[\d_-]*(?:cover|copyright|toc)\.\w+", re.IGNORECASE)
_NOT_CHAPTER_TITLES = {"contents", "table of contents", "index", "copyright"}


def read(request: Request) -> Document:
    sources = Sources(request)
    walker = PageWalker(sources)
    with open_container(sources, "an EPUB book") as container:
        encrypted = _encrypted(container)
        for name in _chapters(container):
            if name in encrypted:
                raise FileError(request.path, "is copy-protected (DRM); open a copy that is not")
            if name not in container:
                sources.notice(f"{request.path.name} lists {name}, which it does not hold.")
                continue
            page = parse_html(container.open(name), sources)
            if not _is_titled_as_front_or_back(page):
                walker.play(BLOCK, page, PLAIN)
    return walker.document()


def _encrypted(container: Container) -> set[str]:
    if _ENCRYPTION not in container:
        return set()
    references = container.xml(_ENCRYPTION).search("CipherReference")
    return {member_at(reference.get("URI"), "") for reference in references}


def _chapters(container: Container) -> list[str]:
    listed = next(container.xml("META-INF/container.xml").search("rootfile"), None)
    name = listed.get("full-path") if listed else "package.opf"
    package = container.xml(name)
    members = {item.get("id"): member_at(item.get("href"), name) for item in package.search("item")}
    ids = (reference.get("idref") for reference in package.search("itemref"))
    spine = list(dict.fromkeys(members.get(item, item) for item in ids))
    others = set(_landmarks(package.search("reference"), name))
    for item in package.search("item"):
        if (
            "nav" in item.get("properties").split()
            and (nav := members[item.get("id")]) in container
        ):
            others.add(nav)
            links = parse_html(container.open(nav), container.sources).search("a")
            others.update(_landmarks(links, nav))
    kept = [page for page in spine if page not in others and not _NOT_CHAPTER_NAME.fullmatch(page)]
    return kept or spine


def _landmarks(links: Iterator[Element], beside: str) -> Iterator[str]:
    """The members that the book itself says are not chapters. A place within one does not count."""
    for link in links:
        if _NOT_CHAPTERS.intersection(purposes(link)) and "#" not in link.get("href"):
            yield member_at(link.get("href"), beside)


def _is_titled_as_front_or_back(page: Element) -> bool:
    """The letters that divide an index are not titles."""
    titles = [title for heading in page.search(*HEADINGS) if len(title := heading.words()) > 1]
    others = set(map(str.lower, titles[1:])) - {"symbols", "numbers"}
    return bool(titles) and titles[0].lower() in _NOT_CHAPTER_TITLES and not others
