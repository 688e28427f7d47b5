"""Where DITA's addresses and keys lead."""

from collections import deque
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath

from termdesk.readers.elements.linked import LinkedFiles
from termdesk.readers.elements.tree import Element
from termdesk.readers.sources import Sources

TOPICS = ("topic", "concept", "task", "reference", "troubleshooting", "glossentry", "glossgroup")

_FORMATS = {"": "dita", "xml": "dita", "bookmap": "ditamap"}


def is_map(element: Element) -> bool:
    return element.tag in ("map", "bookmap", "subjectScheme") or "map/map" in element.get("class")


def format_of(link: Element) -> str:
    """What a link leads to: "dita", "ditamap", "png" and so on, or "" if it leaves the manual."""
    address = link.get("href")
    if not address or link.get("scope") in ("external", "peer"):
        return ""
    suffix = PurePosixPath(address.partition("#")[0]).suffix[1:].lower()
    return link.get("format") or (
        "ditamap" if link.tag == "mapref" else _FORMATS.get(suffix, suffix)
    )


class Links:
    def __init__(self, sources: Sources, root: Element) -> None:
        self.files = LinkedFiles(sources, root)
        self._sources = sources
        self._next_siblings = cache(_next_siblings)
        self._keys = self._define_keys(root) if is_map(root) else {}

    def target(self, address: str, link: Element, topic: Element | None = None) -> Element | None:
        """The element at "file#topic/element". `topic` is what "." stands for."""
        found = self.files.root(address, link)
        if found is None:
            return None
        for name in filter(None, address.partition("#")[2].split("/")):
            if name != ".":
                found = found and self._inside(found, name, link)
            elif topic and topic.origin is link.origin:
                found = topic
        return found

    def definition(self, key: str, link: Element) -> Element | None:
        """Key scopes are not kept apart: "scope.key" is "key"."""
        found = self._keys.get(key) or self._keys.get(key.rpartition(".")[2])
        if found is None:
            remedy = "the map does not define" if self._keys else "is known only from a map"
            self._sources.notice(f"{link.origin.path.name} uses the key {key}, which {remedy}.")
        return found

    def addressed(self, link: Element) -> Element:
        """The element that holds the address of a link, at the end of any chain of keys."""
        seen = set()
        while link.get("keyref") and link not in seen:
            seen.add(link)
            link = self.definition(link.get("keyref").partition("/")[0], link) or link
        return link

    def keyed_target(self, reference: str, link: Element) -> Element | None:
        """The element at "key/element"."""
        key, _, name = reference.partition("/")
        definition = self.definition(key, link)
        if definition is None or not format_of(holder := self.addressed(definition)):
            return None
        found = self.target(holder.get("href"), holder)
        return self._inside(found, name, link) if found and name else found

    def range(self, first: Element, last_id: str) -> list[Element]:
        """`first` and the elements after it, as far as the one with that id."""
        root = self.files.root("", first)
        following = self._next_siblings(root) if root else {}
        found = [first]
        while found[-1].get("id") != last_id and found[-1] in following:
            found.append(following[found[-1]])
        return found

    def _inside(self, scope: Element, name: str, link: Element) -> Element | None:
        found = self.files.by_id(scope).get(name)
        if found is None:
            self._sources.notice(
                f"{link.origin.path.name} refers to {name} in {scope.origin.path.name}, "
                "which was not found."
            )
        return found

    def _define_keys(self, root: Element) -> dict[str, Element]:
        """The first definition wins, and a map's own come before those of its submaps."""
        keys: dict[str, Element] = {}
        waiting, seen = deque([root]), {root}
        while waiting:
            for link in waiting.popleft().search():
                for key in link.get("keys").split():
                    keys.setdefault(key, link)
                submap = format_of(link) == "ditamap" and self.files.root(link.get("href"), link)
                if submap and submap not in seen:
                    seen.add(submap)
                    waiting.append(submap)
        return keys


def _next_siblings(root: Element) -> dict[Element, Element]:
    return dict(pair for parent in root.search() for pair in pairwise(parent.elements()))
