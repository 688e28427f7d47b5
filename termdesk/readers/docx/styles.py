"""The look of Word's paragraphs and runs, from their styles and their own formatting."""

from termdesk.domain.document import BlockKind
from termdesk.readers.elements.look import PLAIN, Look, layered
from termdesk.readers.elements.office import (
    NamedStyle,
    look_of_name,
    with_inheritance,
)
from termdesk.readers.elements.tree import Element
from termdesk.readers.typefaces import is_monospace

_OFF = ("0", "false", "off")
_OUTLINE_LEVELS = {str(level): level + 1 for level in range(9)}


class StyleSheet:
    def __init__(self, root: Element | None) -> None:
        styles = root.elements("style") if root else ()
        self._looks = with_inheritance({style.get("styleId"): _named(style) for style in styles})

    def paragraph(self, properties: Element | None) -> Look:
        if properties is None:
            return PLAIN
        name = value(properties, "pStyle")
        style = self._looks.get(name) or look_of_name(name, is_paragraph=True)
        look = _with_structure(style, properties)
        # "Body text" is no kind of its own: in a table it is still a cell.
        return look._replace(kind=None) if look.kind is BlockKind.PARAGRAPH else look

    def run(self, properties: Element) -> Look:
        return layered(self._looks.get(value(properties, "rStyle"), PLAIN), _lettering(properties))


def value(parent: Element, *path: str) -> str:
    found = parent.find(*path)
    return found.get("val") if found else ""


def _named(style: Element) -> NamedStyle:
    is_paragraph = style.get("type", "paragraph") == "paragraph"
    look = look_of_name(value(style, "name") or style.get("styleId"), is_paragraph)
    if lettering := style.find("rPr"):
        look = layered(_lettering(lettering), look)
    if is_paragraph and (properties := style.find("pPr")):
        look = _with_structure(look, properties)
    return NamedStyle(value(style, "basedOn"), look)


def _with_structure(look: Look, properties: Element) -> Look:
    outline = value(properties, "outlineLvl")
    if outline in _OUTLINE_LEVELS and look.kind is not BlockKind.CAPTION:
        return look._replace(kind=BlockKind.HEADING, level=_OUTLINE_LEVELS[outline])
    numbering = value(properties, "numPr", "numId")
    if look.kind in (None, BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and numbering:
        return look._replace(kind=BlockKind.PARAGRAPH if numbering == "0" else BlockKind.LIST_ITEM)
    if outline and look.kind is None:
        return look._replace(kind=BlockKind.PARAGRAPH)
    return look


def _lettering(properties: Element) -> Look:
    bold = italic = code = hidden = None
    for setting in properties.elements("b", "i", "rFonts", "vanish"):
        is_on = setting.get("val") not in _OFF
        match setting.tag:
            case "b":
                bold = is_on
            case "i":
                italic = is_on
            case "vanish":
                hidden = is_on
            case _:
                code = is_monospace(setting.get("asciiTheme") or setting.get("ascii"))
    return Look(bold=bold, italic=italic, code=code, hidden=hidden)
