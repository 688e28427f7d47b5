"""DocBook 4 and 5, with the files that they bring in by XInclude or as entities."""

import re
from urllib.parse import unquote

from termdesk.domain.document import Document
from termdesk.readers.elements import look as role
from termdesk.readers.elements.linked import LinkedFiles
from termdesk.readers.elements.look import PLAIN, Look, Role
from termdesk.readers.elements.tree import Element, Text
from termdesk.readers.elements.walker import Walker
from termdesk.readers.elements.xml_parser import open_xml
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources

SECTIONS = """
    set book part article chapter appendix preface reference glossary glossdiv topic partintro
    section simplesect sect1 sect2 sect3 sect4 sect5 qandadiv
    refentry refsynopsisdiv refsection refsect1 refsect2 refsect3
"""
_INFO = re.compile(r"(?!release|refmisc).*info")
_POINTED_ID = re.compile(r"""(?:element\(|xpointer\(id\(['"])?([\w.:-]+)['"]?\)*""")
_POINTED_CHILDREN = re.compile(r"xpointer\(/[\w*:]+/(?:\*|node\(\))\)")
_BOLD_ROLES = ("bold", "strong")


def read(request: Request) -> Document:
    sources = Sources(request)
    return read_tree(open_xml(request.path, sources), sources)


def read_tree(root: Element, sources: Sources) -> Document:
    walker = _BookWalker(sources, LinkedFiles(sources, root))
    walker.visit(root, PLAIN)
    return walker.document()


class _BookWalker(Walker):
    roles = role.roles(
        {
            role.SECTION: SECTIONS,
            role.TITLE: "title refname",
            role.BLOCK: """
                para simpara formalpara subtitle abstract refpurpose attribution
                figure informalfigure example informalexample table informaltable equation sidebar
                itemizedlist orderedlist variablelist procedure calloutlist glosslist segmentedlist
                glossentry glossdef qandaset question answer task address
            """,
            role.LIST_ITEM: "listitem step callout member seg",
            role.LISTED_TERM: "term segtitle",
            role.CELL: "entry td th",
            role.CAPTION: "caption",
            role.QUOTATION: "blockquote epigraph",
            role.NOTE: "note tip warning caution important danger",
            role.FOOTNOTE: "footnote",
            role.LISTING: """
                programlisting screen literallayout synopsis cmdsynopsis funcsynopsis classsynopsis
                methodsynopsis fieldsynopsis informalequation productionset
            """,
            role.BOLD: "guibutton guiicon guilabel guimenu guimenuitem guisubmenu",
            role.ITALIC: "emphasis firstterm glossterm citetitle foreignphrase wordasword",
            role.CODE: """
                classname code command computeroutput constant envar errorcode errorname
                exceptionname filename function interfacename keycap keycode keysym literal markup
                methodname option parameter prompt property replaceable returnvalue sgmltag
                structfield structname symbol systemitem tag token type userinput varname
                citerefentry
            """,
            role.MATHS: "inlineequation mathphrase math",
            role.ADDRESS: "email uri",
            role.SPACED: "arg group paramdef",
            role.BREAK: "sbr inlinemediaobject inlinegraphic",
            role.GAP: "xref biblioref",
            role.OMITTED: """
                remark comment annotation titleabbrev refmeta toc lot index setindex bibliography
                bibliolist colophon dedication imageobject videoobject audioobject textobject alt
                screeninfo revhistory glosssee glossseealso manvolnum shortcut
            """,
        }
    )

    def __init__(self, sources: Sources, files: LinkedFiles) -> None:
        super().__init__(sources)
        self._files = files

    def role(self, element: Element) -> Role:
        match element.tag:
            case "emphasis" if element.get("role") in _BOLD_ROLES:
                return role.BOLD
            case "link" | "ulink" | "olink" if not element.children:
                return role.GAP
        return super().role(element)

    def visit(self, element: Element, look: Look) -> None:
        match element.tag:
            case "include":
                self._include(element, look)
            case "indexterm":
                self._mark_entry(element)
            case "bridgehead":
                self.play(role.heading((look.level or 0) + 1), element, look)
            case "mathphrase" | "math" if not look.maths:
                self.play(role.MATHS if self.draft.has_words else role.LISTING, element, look)
            case _:
                super().visit(element, look)

    def content(self, element: Element, look: Look) -> None:
        match element.tag:
            case "menuchoice":
                self.walk_with_separator(element, " > ", look)
            case "keycombo":
                self.walk_with_separator(element, "+", look)
            case "simplelist" if element.get("type") == "inline":
                self.walk(_inline_members(element), look)
            case "glossentry":
                for child in element.elements():
                    if child.tag in ("glossterm", "acronym", "abbrev"):
                        self.play(role.LISTED_TERM, child, look)
                    else:
                        self.visit(child, look)
            case tag if _INFO.fullmatch(tag):
                self.walk(element.elements("title", "subtitle", "abstract", "indexterm"), look)
            case _:
                super().content(element, look)

    def _mark_entry(self, entry: Element) -> None:
        def words(*tags: str) -> list[str]:
            return [self.words(child.children) for child in entry.elements(*tags)]

        headings = words("primary", "secondary", "tertiary")
        for see_also in words("seealso") or [""]:
            self.add_index_mark(headings, "".join(words("see")[:1]), see_also)

    def _include(self, link: Element, look: Look) -> None:
        if link.get("parse") == "text":
            was_read = self._include_text(link, look)
        else:
            was_read = self._include_elements(link, look)
        if not was_read:
            self.walk(link.elements("fallback"), look)

    def _include_text(self, link: Element, look: Look) -> bool:
        path = self.sources.resolve(unquote(link.get("href")), link.origin.path)
        if path:
            part, text = self.sources.open(path)
            self.add_text(Text(text, part, 0, len(text)), look)
        return path is not None

    def _include_elements(self, link: Element, look: Look) -> bool:
        root = self._files.root(link.get("href"), link)
        if root is None:
            return False
        pointer = link.get("xpointer")
        is_content = bool(_POINTED_CHILDREN.fullmatch(pointer))
        target: Element | None = root
        if pointer and not is_content:
            named = _POINTED_ID.fullmatch(pointer)
            target = self._files.by_id(root).get(named[1]) if named else None
        if target is None:
            self.sources.notice(
                f"{link.origin.path.name} includes {pointer} from {root.origin.path.name}, "
                "which was not found."
            )
            return False
        with self._files.reusing(target):
            self.walk(target.children if is_content else [target], look)
        return True


def _inline_members(members: Element) -> list[Element | Text]:
    nodes: list[Element | Text] = []
    for member in members.elements():
        nodes += [member.standing_for(", "), *member.children]
    return nodes[1:]
