"""Walks the body of a Word document, and the notes, text boxes and diagrams that it calls on."""

from termdesk.readers.docx.fields import Field, index_entry, result_is_prose
from termdesk.readers.docx.styles import StyleSheet, value
from termdesk.readers.elements import look as role
from termdesk.readers.elements.look import Look, Role, layered
from termdesk.readers.elements.office import settle_by_formatting
from termdesk.readers.elements.tree import Element, Text
from termdesk.readers.elements.walker import Walker
from termdesk.readers.sources import Sources

_NOT_READ = {
    "altChunk": "an embedded document",
    "subDoc": "a link to a subdocument",
}
_CONTENTS_GALLERY = ("sdtPr", "docPartObj", "docPartGallery")


class BodyWalker(Walker):
    roles = role.roles(
        {
            role.BLOCK: "tbl",
            role.CELL: "tc",
            role.BREAK: "br cr ptab sym",
            role.TEXT_BOX: "txbxContent",
            role.MATHS: "oMath",
            role.LISTING: "oMathPara",
            role.OMITTED: "del moveFrom rt pPr rPr tblPr tblGrid trPr tcPr sectPr sdtPr",
        }
    )

    def __init__(
        self,
        sources: Sources,
        styles: StyleSheet,
        notes: dict[tuple[str, str], Element],
        diagrams: dict[str, Element],
    ) -> None:
        super().__init__(sources)
        self._styles = styles
        self._notes = notes
        self._diagrams = diagrams
        self._fields: list[Field] = []
        self._readers = {
            "p": self._paragraph,
            "r": self._run,
            "t": self._text,
            "noBreakHyphen": self._character,
            "tab": self._character,
            "fldChar": self._field_mark,
            "instrText": self._field_code,
            "fldSimple": self._simple_field,
            "footnoteReference": self._note,
            "endnoteReference": self._note,
            "relIds": self._diagram,
            "AlternateContent": self._alternatives,
        } | dict.fromkeys(_NOT_READ, self._not_read)

    def role(self, element: Element) -> Role:
        match element.tag:
            case "tr" if element.find("trPr", "del"):
                return role.OMITTED
            case "tc" if element.find("tcPr", "cellDel"):
                return role.OMITTED
            case "sdt" if element.find("sdtPr", "showingPlcHdr"):
                return role.OMITTED
            case "sdt" if value(element, *_CONTENTS_GALLERY) == "Table of Contents":
                return role.OMITTED
        return super().role(element)

    def visit(self, element: Element, look: Look) -> None:
        if reader := self._readers.get(element.tag):
            reader(element, look)
        else:
            super().visit(element, look)

    def content(self, element: Element, look: Look) -> None:
        """Text outside `t` elements is never the author's: it holds sizes and positions."""
        self.walk(element.elements(), look)

    def add_text(self, text: Text, look: Look) -> None:
        if not self._in_hidden_field():
            super().add_text(text, look)

    def settle(self) -> None:
        if self._in_hidden_field():
            name = self.sources.request.path.name
            self.sources.notice(f"{name} has a field with no end; the text after it was not read.")
        settle_by_formatting(self.drafts)

    def _in_hidden_field(self) -> bool:
        return bool(self._fields) and not self._fields[-1].shows_text

    def _paragraph(self, paragraph: Element, outer: Look) -> None:
        """A paragraph whose mark is deleted runs on into the next, and takes its kind."""
        properties = paragraph.find("pPr")
        self.draft.look = look = layered(outer, self._styles.paragraph(properties))
        self.walk(paragraph.elements(), look)
        mark = properties.find("rPr") if properties else None
        if not (mark and any(mark.elements("del", "moveFrom"))):
            self.start_block(outer)

    def _run(self, run: Element, look: Look) -> None:
        for child in run.elements():
            if child.tag == "rPr":
                look = layered(look, self._styles.run(child))
                continue
            self.visit(child, look)
            if "customMarkFollows" in child.attributes:
                return

    def _text(self, element: Element, look: Look) -> None:
        self.walk(element.children, look)

    def _character(self, element: Element, look: Look) -> None:
        self.add_text(element.standing_for("\t" if element.tag == "tab" else "-"), look)

    def _field_mark(self, mark: Element, _look: Look) -> None:
        match mark.get("fldCharType"):
            case "begin":
                self._fields.append(Field(self._in_hidden_field()))
            case "separate" if self._fields:
                self._fields[-1].start_result()
            case "end" if self._fields:
                self._mark_entry("".join(self._fields.pop().code))

    def _field_code(self, element: Element, _look: Look) -> None:
        if self._fields:
            self._fields[-1].code += (n.text for n in element.children if isinstance(n, Text))

    def _simple_field(self, field: Element, look: Look) -> None:
        self._mark_entry(field.get("instr"))
        if result_is_prose(field.get("instr")):
            self.walk(field.elements(), look)

    def _mark_entry(self, code: str) -> None:
        if entry := index_entry(code):
            self.add_index_mark(*entry)

    def _note(self, reference: Element, look: Look) -> None:
        if note := self._notes.pop((reference.tag, reference.get("id")), None):
            self.play(role.FOOTNOTE, note, look)

    def _diagram(self, reference: Element, look: Look) -> None:
        if diagram := self._diagrams.pop(reference.get("dm"), None):
            self.play(role.TEXT_BOX, diagram, look)

    def _alternatives(self, alternatives: Element, look: Look) -> None:
        """The same content is stored for new and for old versions of Word."""
        with_text = [version for version in alternatives.elements() if any(version.search("t"))]
        self.walk((with_text or list(alternatives.elements()))[:1], look)

    def _not_read(self, element: Element, _look: Look) -> None:
        name = self.sources.request.path.name
        self.sources.notice(f"{name} holds {_NOT_READ[element.tag]}, whose text was not read.")
