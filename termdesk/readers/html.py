"""Web pages and help topics, without the navigation that Sphinx, Flare and their like add."""

import re
from collections.abc import Iterator

from termdesk.domain.document import BlockKind, Document
from termdesk.readers.elements import look as role
from termdesk.readers.elements.html_parser import parse_html
from termdesk.readers.elements.linked import LinkedFiles
from termdesk.readers.elements.look import PLAIN, Layout, Look, Role, layered
from termdesk.readers.elements.tree import Element, Origin, Text
from termdesk.readers.elements.walker import Walker
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources
from termdesk.readers.typefaces import is_monospace

HEADINGS = {f"h{level}": role.heading(level) for level in range(1, 7)}

# What an element says it is, in `role`, `epub:type` or `data-type`.
_BY_PURPOSE = role.roles(
    {
        role.OMITTED: """
            navigation banner contentinfo search toolbar tablist toc index cover copyright-page
            titlepage halftitlepage colophon imprint landmarks page-list loi lot bibliography
            noteref backlink pagebreak
        """,
        role.NOTE: "note notice tip warning caution footnote endnote rearnote footnotes endnotes",
    }
)
_BY_CLASS = role.roles(
    {
        role.OMITTED: """
            headerlink toctree-wrapper sphinxsidebar related footer toc breadcrumb breadcrumbs
            navbar navheader navfooter nav-panel skip-link sr-only visually-hidden viewcode-link
            footnote-reference footnote-ref footnote-back fn-bracket fn-backref backrefs linenos
            indextable genindex-jumpbox katex-mathml nocontent mcbreadcrumbsbox mcminitocbox
            mchelpcontrol mcwebhelpframesetlink mctextpopuparrow
        """,
        role.NOTE: "admonition admonitionblock note tip warning caution important footnote",
        role.CAPTION: "caption code-block-caption",
        role.LISTING: "sig",
        role.FOOTNOTE: "mctextpopupbody",
        role.MATHS: "math katex mathjax",
        role.BOLD: "bold guilabel",
        role.ITALIC: "italic",
        role.CODE: "code",
    }
)
_DECLARATION = re.compile(r"(?<![\w-])(display|font-weight|font-style|font-family)\s*:\s*([^;]*)")
_BOLD_WEIGHT = re.compile(r"bold|[6-9]00")
_FEWEST_MENU_LINKS = 3
_MOST_PAGER_WORDS = 40
_PERMALINK_SIGNS = ("#", "¶", "§", "🔗", "↩", "↩\ufe0e")


def read(request: Request) -> Document:
    sources = Sources(request)
    origin = Origin(request.path, *sources.open(request.path))
    return read_tree(parse_html(origin, sources), sources)


def read_tree(root: Element, sources: Sources) -> Document:
    walker = _SiteWalker(sources, LinkedFiles(sources, root, parse_html))
    walker.walk(list(_main_content(root)) or [root], PLAIN)
    return walker.document()


def purposes(element: Element) -> list[str]:
    named = f"{element.get('role')} {element.get('type')} {element.get('data-type')}"
    return named.replace("doc-", "").split()


class PageWalker(Walker):
    roles = HEADINGS | role.roles(
        {
            role.BLOCK: """
                body main article section header div p center address details summary
                figure hr table tr ul ol dl menu form fieldset hgroup dropdownhead dropdownbody
            """,
            role.LIST_ITEM: "li dd",
            role.LISTED_TERM: "dt",
            role.CELL: "td th",
            role.CAPTION: "caption figcaption legend",
            role.NOTE: "aside",
            role.QUOTATION: "blockquote",
            role.LISTING: "pre xmp listing",
            role.FOOTNOTE: "footnote popupbody",
            role.BOLD: "b strong",
            role.ITALIC: "i em dfn cite",
            role.CODE: "code tt kbd samp var",
            role.MATHS: "math",
            role.BREAK: "br img input",
            role.OMITTED: """
                head title script style noscript template nav footer button select textarea svg
                canvas audio video object map dialog del rt rp annotation-xml mjx-container
            """,
        }
    )

    def role(self, element: Element) -> Role:
        tag = element.tag
        usual = super().role(element)
        if usual is role.OMITTED or _is_navigation(element):
            return role.OMITTED
        if not element.attributes:
            return usual
        if _is_hidden(element):
            return role.OMITTED
        if tag == "math" and element.get("display") == "block":
            return role.LISTING
        return _with_inline_style(_declared_role(element, usual), element.get("style").lower())

    def visit(self, element: Element, look: Look) -> None:
        match element.tag:
            case "annotation" if look.maths or look.kind is BlockKind.CODE:
                pass  # The same formula again, as TeX. Elsewhere Flare's comments surround prose.
            case "keyword":
                for entry in element.get("term").split(";"):
                    self.add_index_mark(entry.split(":"))
            case "iframe" | "frame":
                self._not_read(element, f"shows {element.get('src', 'a page')} in a frame")
            case "variable" if not element.children:
                self._not_read(element, f"uses the Flare variable {element.get('name')}")
                self.play(role.GAP, element, look)
            case _:
                super().visit(element, look)

    def _not_read(self, element: Element, what: str) -> None:
        self.sources.notice(f"{element.origin.path.name} {what}, which was not read.")


class _SiteWalker(PageWalker):
    """A page among loose files, which may be a Flare topic that includes snippets."""

    def __init__(self, sources: Sources, files: LinkedFiles) -> None:
        super().__init__(sources)
        self._files = files

    def visit(self, element: Element, look: Look) -> None:
        if element.tag not in ("snippetblock", "snippettext"):
            super().visit(element, look)
        elif snippet := self._files.root(element.get("src"), element):
            with self._files.reusing(snippet):
                if element.tag == "snippetblock":
                    self.visit(snippet, look)
                elif paragraph := next(snippet.search("p"), None):
                    self.content(paragraph, look)


def _main_content(element: Element) -> Iterator[Element]:
    for child in element.elements():
        if "main" in (child.tag, child.get("role")) or child.get("id") == "mc-main-content":
            if child.words():
                yield child
        else:
            yield from _main_content(child)


def _declared_role(element: Element, usual: Role) -> Role:
    """The role that its purpose or class gives an element, within what its tag allows."""
    found = [_BY_PURPOSE[name] for name in purposes(element) if name in _BY_PURPOSE]
    if element.tag not in ("html", "body", "main"):
        classes = element.get("class").lower().split()
        found += [_BY_CLASS[name] for name in classes if name in _BY_CLASS]
        if "contents" in classes and "topic" in classes:
            return role.OMITTED
    if not found:
        return usual
    declared = role.OMITTED if role.OMITTED in found else found[0]
    if declared.layout in (Layout.OMITTED, Layout.ASIDE):
        return declared
    if usual.layout is not Layout.BLOCK:
        is_inline = declared.layout is usual.layout is Layout.INLINE
        return Role(usual.layout, layered(usual.look, declared.look)) if is_inline else usual
    if element.tag in HEADINGS or usual is role.LISTING:
        return usual
    if declared in (role.MATHS, role.CODE):
        return role.LISTING
    return Role(Layout.BLOCK, layered(usual.look, declared.look))


def _with_inline_style(usual: Role, style: str) -> Role:
    declared = dict(_DECLARATION.findall(style))
    if not declared:
        return usual
    weight, slant = declared.get("font-weight"), declared.get("font-style")
    is_phrase = usual.layout is Layout.INLINE
    look = Look(
        bold=bool(_BOLD_WEIGHT.match(weight)) if weight else None,
        italic=not slant.startswith("normal") if slant else None,
        code=(is_phrase and is_monospace(declared.get("font-family", ""))) or None,
    )
    return Role(usual.layout, layered(usual.look, look))


def _is_hidden(element: Element) -> bool:
    """Tabs and drop-downs start closed, but the reader is meant to open them."""
    is_flare_effect = element.get("class").startswith("MC")
    if is_flare_effect or element.get("role") == "tabpanel" or element.tag == "body":
        return False
    display = dict(_DECLARATION.findall(element.get("style").lower())).get("display", "")
    return "hidden" in element.attributes or display.startswith("none")


def _is_navigation(element: Element) -> bool:
    match element.tag:
        case "a":
            return "#" in element.get("href") and element.words() in _PERMALINK_SIGNS
        case "header":
            return not any(element.search(*HEADINGS))
        case "p" | "table" if any(map(_turns_the_page, element.search("a"))):
            return len(element.words().split()) <= _MOST_PAGER_WORDS
        case "ul" | "ol" if not _has_unlinked_words(element):
            return len(list(element.search("a"))) >= _FEWEST_MENU_LINKS
    return False


def _turns_the_page(link: Element) -> bool:
    return link.get("rel") in ("next", "prev") or link.get("accesskey").lower() in ("n", "p")


def _has_unlinked_words(element: Element) -> bool:
    return not (element.tag == "a" and element.get("href")) and any(
        any(map(str.isalpha, child.text)) if isinstance(child, Text) else _has_unlinked_words(child)
        for child in element.children
    )
