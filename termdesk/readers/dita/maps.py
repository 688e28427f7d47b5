"""Walks a DITA map: each topic once, in order, with its headings as deep as its place."""

from termdesk.readers.dita.links import Links, format_of, is_map
from termdesk.readers.dita.topics import TopicWalker
from termdesk.readers.elements.look import PLAIN, Look, heading
from termdesk.readers.elements.tree import Element
from termdesk.readers.sources import Sources

_NOT_REFERENCES = ("title", "booktitle", "topicmeta", "bookmeta", "reltable", "ditavalref", "data")


class MapWalker(TopicWalker):
    def __init__(self, sources: Sources, links: Links) -> None:
        super().__init__(sources, links)
        self._done: set[tuple[Element, bool]] = set()

    def read_map(self, root: Element) -> None:
        title = root.find("title") or root.find("booktitle", "mainbooktitle")
        title = title or root.attribute_as_element("title")
        if title:
            self.play(heading(1), title, PLAIN)
        self._read_references(root, level=int(title is not None), is_resource=False)

    def _read_references(self, parent: Element, level: int, is_resource: bool) -> None:
        for reference in parent.elements():
            if reference.tag not in _NOT_REFERENCES:
                self._read_reference(reference, level, is_resource)

    def _read_reference(self, reference: Element, level: int, is_resource: bool) -> None:
        for branch in self.reused(reference):
            with self.links.files.reusing(branch):
                self._read_reference(branch, level, is_resource)
        if purpose := reference.get("processing-role"):
            is_resource = purpose == "resource-only"
        elif reference.tag == "keydef":
            is_resource = True
        target = self._target(reference, is_resource)
        if target and is_map(target):
            self._read_submap(target, level, is_resource)
        elif not is_resource:
            level += self._read_topic(reference, target, level)
        self._read_references(reference, level, is_resource)

    def _target(self, reference: Element, is_resource: bool) -> Element | None:
        """Resources are opened too, so that the document's parts show that they belong to it."""
        link = self.links.addressed(reference)
        form = format_of(link)
        if form in ("dita", "ditamap"):
            return self.links.target(link.get("href"), link)
        if link.get("href") and not is_resource:
            self.sources.notice(
                f"{link.origin.path.name} lists {link.get('href')}, "
                "which is not one of its DITA topics and was not read with it."
            )
        return None

    def _read_submap(self, submap: Element, level: int, is_resource: bool) -> None:
        with self.links.files.reusing(submap):
            if (submap, is_resource) not in self._done:
                self._read_references(submap, level, is_resource)
                self._done.add((submap, is_resource))

    def _read_topic(self, reference: Element, topic: Element | None, level: int) -> bool:
        """Whether the reference gave a heading for those inside it to stand under."""
        self.walk(reference.elements("topicmeta"), PLAIN)
        if topic:
            if (topic, False) not in self._done:
                self._done.add((topic, False))
                self.visit(topic, Look(level=level))
            return True
        title = reference.find("topicmeta", "navtitle") or reference.attribute_as_element(
            "navtitle"
        )
        if title is None or reference.tag == "topicgroup" or reference.get("href"):
            return False
        self.play(heading(level + 1), title, PLAIN)
        return True
