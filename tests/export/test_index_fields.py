from dataclasses import replace

import docx
import pytest
from consumers import built_by_libreoffice, needs
from index_samples import PRINTED, awkward, entry, exported, section
from lxml import etree
from markup_files import read_file, texts
from word_files import W, members, paragraph, run, text_box, write_docx

from termdesk.domain.index import Layout
from termdesk.domain.term import Occurrence
from termdesk.export.stamp import is_stamped

OPEN = paragraph("Open the valve now.")


def at(block, last=None, **more):
    """The word "valve" in that paragraph."""
    first, last = (None if n is None else Occurrence(0, n, 9, 14) for n in (block, last))
    return replace(section("§1"), anchor=first, last_anchor=last, **more)


def field(*codes, result=""):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    code = "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in codes)
    return begin + code + (result and separate + run(result)) + end


def with_codes(content):
    """Each paragraph as Word shows it with its field codes, and with bookmarks in brackets."""

    def shown(element):
        signs = {"begin": "{", "separate": "|", "end": "}"}
        match etree.QName(element).localname:
            case "fldChar":
                return signs[element.get(f"{{{W}}}fldCharType")]
            case "bookmarkStart":
                return f"[{element.get(f'{{{W}}}name')}|"
            case "bookmarkEnd":
                return "]"
        return element.text or ""

    body = etree.fromstring(members(content)["word/document.xml"])[0]
    return ["".join(map(shown, p.iter())) for p in body.iterfind(f"{{{W}}}p")]


@pytest.fixture
def marked(tmp_path):
    def write_and_mark(body, entries, **options):
        document = read_file(write_docx(tmp_path / "book.docx", body))
        return exported("word-fields", entries, [document], **options)

    return write_and_mark


def test_entries_become_fields_at_their_anchors(marked, tmp_path):
    entries = [
        entry("8080", at(0, 0), sort_as="eighty"),
        entry(
            "valves", at(1, 2, defining=True), below=[entry("a:b", at(1, 2))], see_also=("x", "y")
        ),
        entry("PRV", see='3" valves'),
        entry("chip", see="8080"),
    ]
    content = marked(OPEN * 3, entries, layout=Layout.RUN_IN)
    assert with_codes(content)[:4] == [
        r'Open the valve{ XE "8080;eighty" }{ XE "chip" \t "See 8080" } now.',
        r'Open the [TermDesk_1|valve{ XE "valves" \b \r "TermDesk_1" }'
        r'{ XE "valves" \t "See also x; y" }{ XE "valves:a\:b" \r "TermDesk_1" } now.',
        r'Open the valve] now.{ XE "PRV" \t "See 3\" valves" }',
        "Index",
    ]
    assert with_codes(content)[4].startswith(r'{ INDEX \c "2" \h "A" \k ". " \r |')
    assert content == marked(OPEN * 3, entries, layout=Layout.RUN_IN)
    before, after = members((tmp_path / "book.docx").read_bytes()), members(content)
    assert [name for name in after if after[name] != before[name]] == ["word/document.xml"]


def test_the_copy_reads_back_and_marking_it_again_adds_nothing(marked, tmp_path):
    entries = [*awkward(at(0, 1)), entry("PRV", see="valves", see_also=("a", "b"))]
    (copy := tmp_path / "copy.docx").write_bytes(marked(OPEN * 2, entries))
    document = read_file(copy)
    assert texts(document) == ["Open the valve now."] * 2 + ["Index"]
    assert [mark.headings for mark in document.blocks[0].index_marks] == [(h,) for h in PRINTED]
    assert members(exported("word-fields", entries, [document])) == members(copy.read_bytes())
    assert is_stamped(copy)


@pytest.mark.parametrize(
    "index", [field(" IN", r"DEX \c 2", result="old"), '<w:fldSimple w:instr="index"/>']
)
def test_the_authors_marks_and_index_are_not_repeated(marked, index):
    own = paragraph("Open the valve now.", field('XE "Valves"'), field(r'XE "PRV" \t "See a"'))
    entries = [
        entry("valves", at(0), at(1, by_author=True), at(2)),
        entry("PRV", see="a", see_also=("b",)),
    ]
    shown = with_codes(marked(own + OPEN * 2 + paragraph(index), entries))
    assert [line.count("XE") for line in shown] == [2, 0, 2, 0]
    assert shown[2].endswith(r'{ XE "PRV" \t "See also b" }')


def test_marks_keep_out_of_fields_and_bookmarks_out_of_text_boxes(marked):
    taken = '<w:bookmarkStart w:id="1" w:name="TermDesk_1"/><w:bookmarkEnd w:id="1"/>'
    body = paragraph("Open the ", field("REF part", result="valve"), " now.", taken)
    body += paragraph("Shut it.", text_box(OPEN, OPEN))
    shown = with_codes(marked(body, [entry("valves", at(0, 2))]))
    assert shown[:2] == [
        r'Open the [TermDesk_2|{REF part|valve} now.{ XE "valves" \r "TermDesk_2" }[TermDesk_1|]',
        "Shut it.]" + "Open the valve now." * 2,
    ]


@needs("soffice")
def test_libreoffice_prints_each_awkward_heading_with_its_page(tmp_path):
    book = docx.Document()
    book.add_paragraph("Open the valve now.")
    book.add_paragraph("Shut the valve now.").paragraph_format.page_break_before = True
    book.save(tmp_path / "book.docx")
    content = exported("word-fields", awkward(at(1)), [read_file(tmp_path / "book.docx")])
    (copy := tmp_path / "copy.docx").write_bytes(content)
    built = " ".join(" ".join(built_by_libreoffice(copy)).split())
    assert [heading for heading in PRINTED if f" {heading} 2" not in built] == []
