"""OpenDocument text, read as if every tracked change were accepted."""

from collections.abc import Iterable

from termdesk.domain.document import BlockKind, Document
from termdesk.domain.errors import FileError
from termdesk.readers.elements import look as role
from termdesk.readers.elements.container import Container, open_container
from termdesk.readers.elements.look import PLAIN, Look, Role, layered
from termdesk.readers.elements.office import (
    NamedStyle,
    look_of_name,
    settle_by_formatting,
    with_inheritance,
)
from termdesk.readers.elements.tree import Element, Text
from termdesk.readers.elements.walker import Draft, Run, Walker
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources
from termdesk.readers.typefaces import is_monospace

_MANIFEST = "META-INF/manifest.xml"
_BOLD_WEIGHTS = ("bold", "600", "700", "800", "900")
_OUTLINE_LEVELS = {str(level): level for level in range(1, 11)}
_SPACES = {str(count): " " * count for count in range(1, 81)}


def read(request: Request) -> Document:
    sources = Sources(request)
    with open_container(sources, "an OpenDocument text") as container:
        if _is_encrypted(container):
            raise container.locked()
        content = container.xml("content.xml")
        sheets = [container.xml("styles.xml").find("styles")] if "styles.xml" in container else []
    body = content.find("body", "text")
    if body is None:
        raise FileError(request.path, "is not an OpenDocument text")
    walker = _BodyWalker(sources, _looks([*sheets, content.find("automatic-styles")]), body)
    walker.content(body, PLAIN)
    return walker.document()


def _is_encrypted(container: Container) -> bool:
    return _MANIFEST in container and any(container.xml(_MANIFEST).search("encryption-data"))


def _looks(sheets: Iterable[Element | None]) -> dict[str, Look]:
    """By family and name, as in "paragraph Heading_20_1"."""
    return with_inheritance(
        {
            f"{style.get('family')} {style.get('name')}": _named(style)
            for sheet in sheets
            if sheet
            for style in sheet.elements("style")
        }
    )


def _named(style: Element) -> NamedStyle:
    family = style.get("family")
    look = look_of_name(style.get("display-name") or style.get("name"), family == "paragraph")
    if lettering := style.find("text-properties"):
        look = layered(_lettering(lettering), look)
    look = _at_outline_level(look, style.get("default-outline-level"))
    return NamedStyle(f"{family} {style.get('parent-style-name')}", look)


def _lettering(properties: Element) -> Look:
    weight, slant, display = map(properties.get, ("font-weight", "font-style", "display"))
    return Look(
        bold=weight in _BOLD_WEIGHTS if weight else None,
        italic=slant != "normal" if slant else None,
        code=is_monospace(properties.get("font-name") or properties.get("font-family")),
        hidden=display == "none" if display else None,
    )


def _at_outline_level(look: Look, level: str) -> Look:
    if level not in _OUTLINE_LEVELS:
        return look
    return look._replace(kind=BlockKind.HEADING, level=_OUTLINE_LEVELS[level])


class _BodyWalker(Walker):
    roles = role.roles(
        {
            role.LIST_ITEM: "list-item numbered-paragraph",
            role.CELL: "table-cell",
            role.FOOTNOTE: "note-body",
            role.TEXT_BOX: "text-box custom-shape rect ellipse circle polygon caption",
            role.BREAK: "line-break",
            role.GAP: "object object-ole",
            role.OMITTED: """
                tracked-changes annotation forms script note-citation number ruby-text image desc
                hidden-text placeholder covered-table-cell table-of-content alphabetical-index
                illustration-index table-index object-index user-index bibliography
            """,
        }
    )

    def __init__(self, sources: Sources, looks: dict[str, Look], body: Element) -> None:
        super().__init__(sources)
        self._looks = looks
        changes = body.find("tracked-changes")
        regions = changes.elements() if changes else ()
        self._deletions = {region.get("id") for region in regions if region.find("deletion")}
        if self._deletions:  # One with no end would take the rest of the document with it.
            self._deletions &= {end.get("change-id") for end in body.search("change-end")}
        self._open_deletions: set[str] = set()
        self._open_entries: dict[str, tuple[Element, Draft, int]] = {}

    def role(self, element: Element) -> Role:
        if element.tag == "section" and element.get("display") == "none":
            return role.OMITTED
        return super().role(element)

    def visit(self, element: Element, look: Look) -> None:
        match element.tag:
            case "p" | "h":
                self._paragraph(element, look)
            case "span" | "a":
                self.content(element, layered(look, self._style("text", element)))
            case "s":
                self.add_text(element.standing_for(_SPACES.get(element.get("c"), " ")), look)
            case "tab":
                self.add_text(element.standing_for("\t"), look)
            case "change-start" if element.get("change-id") in self._deletions:
                self._open_deletions.add(element.get("change-id"))
            case "change-end":
                self._open_deletions.discard(element.get("change-id"))
            case "alphabetical-index-mark":
                self._mark_entry(element, element.get("string-value"))
            case "alphabetical-index-mark-start":
                start = element, self.draft, len(self.draft.contents)
                self._open_entries[element.get("id")] = start
            case "alphabetical-index-mark-end" if element.get("id") in self._open_entries:
                mark, draft, first = self._open_entries.pop(element.get("id"))
                runs = (run for run in draft.contents[first:] if isinstance(run, Run))
                self._mark_entry(mark, "".join(run.source.text for run in runs))
            case _:
                super().visit(element, look)

    def content(self, element: Element, look: Look) -> None:
        if element.tag in ("p", "h", "span", "a") or not any(element.elements()):
            super().content(element, look)
        else:  # Here a title is a picture's or a table's alternative text.
            self.walk((child for child in element.elements() if child.tag != "title"), look)

    def add_text(self, text: Text, look: Look) -> None:
        if not self._open_deletions:
            super().add_text(text, look)

    def settle(self) -> None:
        settle_by_formatting(self.drafts)

    def _style(self, family: str, element: Element) -> Look:
        return self._looks.get(f"{family} {element.get('style-name')}", PLAIN)

    def _paragraph(self, paragraph: Element, outer: Look) -> None:
        if any(mark.get("is-hidden") == "true" for mark in paragraph.elements("hidden-paragraph")):
            return
        look = layered(outer, self._style("paragraph", paragraph))
        if paragraph.tag == "h":
            look = _at_outline_level(look, paragraph.get("outline-level", "1"))
        if not self.draft.has_words:
            self.draft.look = look
        self.content(paragraph, look)
        if not self._open_deletions:
            self.start_block(outer)

    def _mark_entry(self, mark: Element, entry: str) -> None:
        if not self._open_deletions:
            self.add_index_mark([mark.get("key1"), mark.get("key2"), entry])
