"""Walks DITA topics, reading conrefs and keys in the place of the elements that name them."""

from collections.abc import Iterator

from termdesk.readers.dita.links import TOPICS, Links, format_of
from termdesk.readers.elements import look as role
from termdesk.readers.elements.look import Layout, Look, Role
from termdesk.readers.elements.tree import Element, Text
from termdesk.readers.elements.walker import Walker
from termdesk.readers.sources import Sources

_KEY_TEXTS = (("keytext",), ("keywords", "keyword"), ("linktext",), ("navtitle",))
_NOT_INDEX_HEADINGS = ("indexterm", "index-see", "index-see-also", "index-sort-as", "sort-as")


class TopicWalker(Walker):
    roles = role.roles(
        {
            role.SECTION: " ".join(TOPICS) + " section example refsyn condition cause remedy",
            role.TITLE: "title glossterm mainbooktitle",
            role.BLOCK: """
                p div shortdesc abstract lines fig figgroup table simpletable ul ol sl dl
                prereq context result postreq steps stepsection info stepresult stepxmp tutorialinfo
                tasktroubleshooting steptroubleshooting itemgroup sectiondiv bodydiv booktitlealt
                glossdef glossSurfaceForm glossAcronym glossAbbreviation glossShortForm glossSynonym
                glossUsage glossScopeNote typeofhazard consequence howtoavoid responsibleParty
            """,
            role.LIST_ITEM: "li sli dd ddhd pd step substep choice",
            role.LISTED_TERM: "dt dthd pt",
            role.CELL: """
                entry stentry choption chdesc choptionhd chdeschd proptype propvalue propdesc
                proptypehd propvaluehd propdeschd
            """,
            role.CAPTION: "desc",
            role.QUOTATION: "lq",
            role.NOTE: "note hazardstatement",
            role.FOOTNOTE: "fn",
            role.LISTING: "codeblock pre screen msgblock syntaxdiagram equation-block",
            role.BOLD: "b strong uicontrol wintitle",
            role.ITALIC: "i em cite",
            role.CODE: """
                codeph tt filepath cmdname varname apiname parmname option synph userinput
                systemoutput msgph msgnum xmlelement xmlatt markupname textentity parameterentity
            """,
            role.MATHS: "equation-inline mathml",
            role.BREAK: "image",
            role.OMITTED: """
                draft-comment required-cleanup related-links titlealts data data-about object
                foreign unknown svg-container imagemap sort-as booklibrary
            """,
        }
    )

    def __init__(self, sources: Sources, links: Links) -> None:
        super().__init__(sources)
        self.links = links
        self._topic: Element | None = None
        self._spelled_out: set[Element] = set()

    def role(self, element: Element) -> Role:
        """A specialised element names its ancestors in `class`, the nearest last."""
        if element.tag == "term":
            return role.INLINE if _is_reused(element) else role.ITALIC
        ancestors = (name.partition("/")[2] for name in reversed(element.get("class").split()))
        known = (self.roles[tag] for tag in (element.tag, *ancestors) if tag in self.roles)
        found = next(known, None)
        if found is None and element.get("id") and element.find("title"):
            return role.SECTION
        return found or role.INLINE

    def visit(self, element: Element, look: Look) -> None:
        match element.tag:
            case "prolog" | "topicmeta":
                for keywords in element.search("keywords"):
                    self.walk(keywords.elements("indexterm"), look)
            case "indexterm":
                self._mark_entry(element, [])
            case "coderef" | "mathmlref":
                name, address = element.origin.path.name, element.get("href")
                self.sources.notice(f"{name} shows {address}, which is not prose and was not read.")
            case tag if tag in TOPICS:
                outer, self._topic = self._topic, element
                super().visit(element, look)
                self._topic = outer
            case _:
                super().visit(element, look)

    def content(self, element: Element, look: Look) -> None:
        if reused := self.reused(element):
            self._read_reused(element, reused, look)
        elif element.tag == "menucascade":
            self.walk_with_separator(element, " > ", look)
        elif (element.tag == "xref" or _is_reused(element)) and _is_empty(element):
            self._fill_in(element, look)
        elif element.tag == "xref":
            self.walk((n for n in element.children if not _is_tagged(n, "desc")), look)
        else:
            super().content(element, look)

    def reused(self, element: Element) -> list[Element]:
        """What a conref or conkeyref names: one element, or a range of them."""
        if element.get("conaction"):  # Pushed text is read where it is written.
            return []
        first = None
        if reference := element.get("conkeyref"):
            first = self.links.keyed_target(reference, element)
        if first is None and (address := element.get("conref")):
            first = self.links.target(address, element, self._topic)
        if first is None:
            return []
        last = element.get("conrefend").rpartition("#")[2].rpartition("/")[2]
        return self.links.range(first, last) if last else [first]

    def _read_reused(self, element: Element, reused: list[Element], look: Look) -> None:
        for target in reused:
            with self.links.files.reusing(target):
                if target is reused[0]:
                    self.content(target, look)
                elif self.role(element).layout is Layout.SECTION:
                    self.visit(target, look._replace(level=(look.level or 1) - 1))
                else:
                    self.visit(target, look)

    def _fill_in(self, element: Element, look: Look) -> None:
        if text := next(self._key_texts(element), None):
            with self.links.files.reusing(text):
                self.content(text, look)
        else:
            self.play(role.GAP, element, look)

    def _key_texts(self, element: Element) -> Iterator[Element]:
        """What may stand for an empty element with a keyref, best first."""
        reference = element.get("keyref")
        definition = reference and self.links.definition(reference.partition("/")[0], element)
        if not definition:
            return
        for holder in (definition, self.links.addressed(definition)):
            yield from filter(None, (holder.find("topicmeta", *path) for path in _KEY_TEXTS))
        topic = format_of(holder) == "dita" and self.links.keyed_target(reference, element)
        if not topic:
            return
        if element.tag == "abbreviated-form":
            if topic not in self._spelled_out:
                self._spelled_out.add(topic)
                yield from topic.search("glossSurfaceForm")
            yield from topic.search("glossAcronym", "glossAbbreviation")
        yield from topic.elements("title", "glossterm")

    def _mark_entry(self, entry: Element, above: list[str]) -> None:
        for target in self.reused(entry):
            with self.links.files.reusing(target):
                self._mark_entry(target, above)
        own = self.words(n for n in entry.children if not _is_tagged(n, *_NOT_INDEX_HEADINGS))
        if not own:
            return
        headings = [*above, own]
        for child in entry.elements("indexterm", "index-see", "index-see-also"):
            if child.tag == "indexterm":
                self._mark_entry(child, headings)
            elif child.tag == "index-see":
                self.add_index_mark(headings, see=self.words(child.children))
            else:
                self.add_index_mark(headings, see_also=self.words(child.children))
        if not any(entry.elements("indexterm", "index-see", "index-see-also")):
            self.add_index_mark(headings)


def _is_reused(element: Element) -> bool:
    return any(element.get(name) for name in ("conref", "conkeyref", "keyref"))


def _is_empty(element: Element) -> bool:
    return not any(isinstance(child, Element) or child.text.strip() for child in element.children)


def _is_tagged(node: Element | Text, *tags: str) -> bool:
    return isinstance(node, Element) and node.tag in tags
