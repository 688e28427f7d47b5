"""A tree of elements whose text knows where it stands in the source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from termdesk.domain.errors import FileError
from termdesk.readers import limits


@dataclass(frozen=True, slots=True, eq=False)
class Origin:
    """A decoded file or ZIP member, and its number among the document's parts."""

    path: Path
    part: int
    text: str


class Text(NamedTuple):
    text: str
    part: int
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Element:
    """Tags and attribute names have no namespace prefix: no format here needs one to be read."""

    tag: str
    attributes: dict[str, str]
    children: "list[Element | Text]"
    origin: Origin
    start: int

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def elements(self, *tags: str) -> "Iterator[Element]":
        """The children with one of these tags, or all of them."""
        for child in self.children:
            if isinstance(child, Element) and (not tags or child.tag in tags):
                yield child

    def find(self, *path: str) -> "Element | None":
        """The first child with the first tag, its first child with the second, and so on."""
        found = self
        for tag in path:
            for child in found.children:
                if isinstance(child, Element) and child.tag == tag:
                    found = child
                    break
            else:
                return None
        return found

    def nodes(self) -> "Iterator[Element | Text]":
        """This element and all that it holds, in reading order."""
        waiting: list[Element | Text] = [self]
        while waiting:
            yield (node := waiting.pop())
            if isinstance(node, Element):
                waiting.extend(reversed(node.children))

    def search(self, *tags: str) -> "Iterator[Element]":
        """Those of `nodes` with one of these tags, or all that are elements."""
        for node in self.nodes():
            if isinstance(node, Element) and (not tags or node.tag in tags):
                yield node

    def words(self) -> str:
        return " ".join("".join(n.text for n in self.nodes() if isinstance(n, Text)).split())

    def standing_for(self, text: str) -> Text:
        """Text that the source spells as this element's tag."""
        end = self.origin.text.find(">", self.start) + 1
        return Text(text, self.origin.part, self.start, max(end, self.start))

    def attribute_as_element(self, name: str) -> "Element | None":
        """For a title that may be written either way."""
        if not (value := self.get(name)):
            return None
        text = self.standing_for(value)
        tag = self.origin.text[text.start : text.end]
        if found := re.search(rf"""\s{name}\s*=\s*["']({re.escape(value)})""", tag):
            text = Text(value, text.part, text.start + found.start(1), text.start + found.end(1))
        return Element(name, {}, [text], self.origin, self.start)


class LocalNames(dict[str, str]):
    """Names without their prefixes, worked out once each."""

    def __missing__(self, name: str) -> str:
        self[name] = name.rpartition(":")[2]
        return self[name]


def too_deep(path: Path) -> FileError:
    return FileError(path, f"is nested over {limits.NESTING} levels deep")
