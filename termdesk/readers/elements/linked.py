"""The files that a tree links to, parsed once, and the cost of reading their content again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from termdesk.domain.errors import FileError
from termdesk.readers.elements.tree import Element, Origin, Text
from termdesk.readers.elements.xml_parser import parse_xml
from termdesk.readers.sources import Sources

# Charged against the limit on text, so that reuse which multiplies is refused in seconds.
_NODE_CHARGE = 40
_NESTED_REUSE_CHARGE = 1000


class LinkedFiles:
    def __init__(
        self,
        sources: Sources,
        root: Element,
        parse: Callable[[Origin, Sources], Element] = parse_xml,
    ) -> None:
        self._sources = sources
        self._parse = parse
        self._roots: dict[Path, Element | None] = {root.origin.path.resolve(): root}
        self._unread: set[Element] = set()  # Files paid for when they were opened.
        self._depth = 0
        self._open = cache(self._open_once)
        self._cost = cache(_cost)
        self.by_id = cache(_by_id)

    def root(self, address: str, link: Element) -> Element | None:
        """The file at `address`, as seen from `link`. If it cannot be read, None and a notice."""
        return self._open(unquote(address.partition("#")[0]), link.origin.path)

    @contextmanager
    def reusing(self, element: Element) -> Iterator[None]:
        """Surrounds the reading of an element in the place of a link to it."""
        is_repeat = element not in self._unread
        self._unread.discard(element)
        if is_repeat:
            self._sources.spend(self._cost(element) + _NESTED_REUSE_CHARGE * (self._depth > 0))
        self._depth += is_repeat
        with self._sources.including(element.origin.path, f"{element.tag} {element.start}"):
            yield
        self._depth -= is_repeat

    def _open_once(self, name: str, beside: Path) -> Element | None:
        path = self._sources.resolve(name, beside) if name else beside
        if path is None:
            return None
        real = path.resolve()
        if real not in self._roots:
            self._roots[real] = root = self._parsed(path)
            if root:
                self._unread.add(root)
        return self._roots[real]

    def _parsed(self, path: Path) -> Element | None:
        """One broken topic does not cost the writer the whole manual."""
        try:
            return self._parse(Origin(path, *self._sources.open(path)), self._sources)
        except FileError as error:
            if error.path == self._sources.request.path:
                raise
            self._sources.notice(f"{error.path.name} {error.cause}, and was not read.")
        except OSError:
            self._sources.notice(f"{path.name} cannot be opened, and was not read.")
        return None


def _cost(element: Element) -> int:
    return sum(_NODE_CHARGE + (len(n.text) if isinstance(n, Text) else 0) for n in element.nodes())


def _by_id(scope: Element) -> dict[str, Element]:
    """The first element with each id."""
    return {found.get("id"): found for found in reversed(list(scope.search())) if found.get("id")}
