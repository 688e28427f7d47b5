"""How an element or a style lays out and marks the text inside it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from termdesk.domain.document import BlockKind, Style


class Look(NamedTuple):
    """None leaves a quality as it is outside."""

    kind: BlockKind | None = None
    level: int | None = None
    bold: bool | None = None
    italic: bool | None = None
    code: bool | None = None
    maths: bool | None = None
    address: bool | None = None
    hidden: bool | None = None
    in_section: bool | None = None  # Directly, so that a title here is a heading.


PLAIN = Look()


@lru_cache(maxsize=4096)
def layered(outer: Look, inner: Look) -> Look:
    return Look._make(old if new is None else new for old, new in zip(outer, inner, strict=True))


@lru_cache(maxsize=4096)
def styles_of(look: Look) -> tuple[Style, ...]:
    return tuple(style for style in Style if getattr(look, style.value))


class Layout(Enum):
    INLINE = auto()
    BLOCK = auto()
    SECTION = auto()  # A block whose headings are one level deeper.
    TITLE = auto()  # The heading of a section, or the caption of anything else.
    SPACED = auto()  # Inline, but parted from the words on either side.
    BREAK = auto()
    GAP = auto()  # Stands for words that only publishing fills in.
    ASIDE = auto()  # Read after the block that it interrupts.
    OMITTED = auto()


class Role(NamedTuple):
    layout: Layout
    look: Look = PLAIN


INLINE = Role(Layout.INLINE)
BOLD = Role(Layout.INLINE, Look(bold=True))
ITALIC = Role(Layout.INLINE, Look(italic=True))
CODE = Role(Layout.INLINE, Look(code=True))
MATHS = Role(Layout.INLINE, Look(maths=True))
ADDRESS = Role(Layout.INLINE, Look(address=True))
SPACED = Role(Layout.SPACED)
BREAK = Role(Layout.BREAK)
GAP = Role(Layout.GAP, Look(address=True))
OMITTED = Role(Layout.OMITTED)
BLOCK = Role(Layout.BLOCK)
SECTION = Role(Layout.SECTION)
TITLE = Role(Layout.TITLE)
LIST_ITEM = Role(Layout.BLOCK, Look(BlockKind.LIST_ITEM))
LISTED_TERM = Role(Layout.BLOCK, Look(BlockKind.LIST_ITEM, bold=True))
CELL = Role(Layout.BLOCK, Look(BlockKind.CELL))
CAPTION = Role(Layout.BLOCK, Look(BlockKind.CAPTION))
NOTE = Role(Layout.BLOCK, Look(BlockKind.NOTE))
QUOTATION = Role(Layout.BLOCK, Look(BlockKind.QUOTATION))
LISTING = Role(Layout.BLOCK, Look(BlockKind.CODE))
FOOTNOTE = Role(Layout.ASIDE, Look(BlockKind.NOTE))
TEXT_BOX = Role(Layout.ASIDE)


def heading(level: int) -> Role:
    return Role(Layout.BLOCK, Look(BlockKind.HEADING, max(level, 1)))


def roles(tags_by_role: dict[Role, str]) -> dict[str, Role]:
    """Turns lists of tags, written with spaces between, into a table to look tags up in."""
    return {tag: role for role, tags in tags_by_role.items() for tag in tags.split()}
