import io
import json
import re

import docx
import lxml.html
import pytest
import tomli_w
from consumers import built_by_libreoffice, made_by_makeindex, needs
from index_samples import (
    AWKWARD,
    CONTROLLED,
    PRINTED,
    VALVES,
    awkward,
    entry,
    exported,
    page,
    section,
)
from markdown_it import MarkdownIt
from pdf_samples import FILLER, simple_pdf
from pylatexenc import latex2text
from pypdf import PdfReader

from termdesk.app import exporting
from termdesk.domain.index import Layout

INDENTED = """\
pumps, xii, 3. See also valves: relief; seals
PRV. See valves: relief

seals
  lip, 2
  O-ring, 1

valves, 101–8
  check, 4 (see also seals)
  relief, 5–6, 9
  safety (see PRV)
  See also pumps
"""
RUN_IN = """\
pumps, xii, 3. See also valves: relief; seals
PRV. See valves: relief

seals: lip, 2; O-ring, 1

valves, 101–8; check, 4 (see also seals); relief, 5–6, 9; safety (see PRV). See also pumps
"""
HEADINGS = ["@import rule", "n! notation", '3" pipe', "R&D", "Ångström unit", "α|β; <b>\\"]


def as_text(entries, **options):
    return exported("text", entries, **options).decode().split("\n", 2)[2]


def from_latex(source):
    """What each item prints."""
    signs = {"bar": "|", "less": "<", "greater": ">", "braceleft": "{", "braceright": "}"}
    signs |= {"backslash": "\\", "asciitilde": "~", "asciicircum": "^", "asciigrave": "`"}
    known = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(f"text{name}", sign) for name, sign in signs.items()]
    known.add_context_category("signs", macros, prepend=True)
    source = re.sub(r"\\(indexspace|nopagebreak|end\{theindex\})", "", source)
    source = source.replace(r"\mbox", "")
    source = re.sub(r"\\csname @firstoftwo\\endcsname(\{.*\})\{\d+\}", r"\1", source)
    source = re.sub(r"\\see(also)?\{(.*)\}\{\d+\}", r"see \1 \2", source)
    reader = latex2text.LatexNodes2Text(known)
    items = re.split(r"\\(?:sub)*item ", source)[1:]
    return [" ".join(reader.latex_to_text(item).split()) for item in items]


def from_markdown(content):
    return lxml.html.fromstring(MarkdownIt().render(content.decode()))


LINES = {
    "text": lambda content: content.decode().splitlines(),
    "markdown": lambda content: [
        item.text_content().strip().splitlines()[0] for item in from_markdown(content).iter("li")
    ],
    "html": lambda content: [p.text_content() for p in lxml.html.fromstring(content).iter("p")],
    "docx": lambda content: [p.text for p in docx.Document(io.BytesIO(content)).paragraphs],
    "latex": lambda content: from_latex(content.decode()),
    "pdf": lambda content: PdfReader(io.BytesIO(content)).pages[0].extract_text().splitlines(),
}


def assert_in_order(wanted, lines):
    assert [line.strip() for line in lines if line.strip() in wanted] == wanted


@pytest.fixture
def filed(termdesk, write, tmp_path):
    """The sentences of a book, and the options that file its terms under awkward headings."""
    words = ["gudgeon", "pintle", "trunnion", "gimbal", "tappet", "spigot"]
    decisions = {
        word: {"decision": "accepted", "index-heading": heading}
        for word, heading in zip(words, HEADINGS, strict=True)
    }
    project = ("--project", tmp_path / "book.termdesk")
    assert termdesk("import-terms", write(tomli_w.dumps(decisions), "terms.toml"), *project)[0] == 0
    return [f"A {word} is a part that wears. Oil the {word} weekly." for word in words], project


def test_the_layouts_are_punctuated_as_chicago_does():
    assert as_text(VALVES) == INDENTED
    assert as_text(VALVES, layout=Layout.RUN_IN) == RUN_IN


def test_punctuation_is_never_doubled_or_ambiguous():
    assert as_text([entry("etc.", see="lists")]) == "etc. See lists\n"
    below = [entry("oil", section("Care, and Feeding"), section("Faults"))]
    assert as_text(below) == "oil: Care, and Feeding; Faults\n"
    assert as_text([entry("seals", section("Seals"), below=below)], layout=Layout.RUN_IN) == (
        "seals (Seals); oil (Care, and Feeding; Faults)\n"
    )
    deep = [entry("a", below=[entry("b", below=[entry("c", page(1)), entry("d", page(2))])])]
    assert as_text(deep, layout=Layout.RUN_IN) == "a\n  b: c, 1; d, 2\n"


@pytest.mark.parametrize("name", LINES)
def test_every_format_prints_the_same_lines(name):
    wanted = [line.strip() for line in INDENTED.splitlines() if line]
    assert_in_order(wanted, LINES[name](exported(name, VALVES)))
    assert "seals: lip, 2; O-ring, 1" in LINES[name](exported(name, VALVES, layout=Layout.RUN_IN))


@pytest.mark.parametrize("name", LINES)
def test_awkward_headings_print_as_written(name):
    entries = [*awkward(page(7)), entry("8080", see="ports")]
    wanted = [*(f"{heading}, 7" for heading in PRINTED), "8080. See ports"]
    assert_in_order(wanted, LINES[name](exported(name, entries)))


@pytest.mark.parametrize("name", [n for n in exporting.formats("index") if n != "word-fields"])
def test_an_empty_index_is_written_and_a_full_one_is_reproducible(name):
    assert exported(name, []) != exported(name, VALVES) == exported(name, VALVES)


def test_json_keeps_headings_untouched_and_adds_cross_references():
    pumps, valve, *_ = json.loads(exported("json", VALVES))["entries"]
    assert (pumps["see"], pumps["see_also"]) == (None, ["valves: relief", "seals"])
    assert (valve["see"], valve["locators"]) == ("valves: relief", [])
    entries = json.loads(exported("json", awkward()))["entries"]
    assert [found["heading"] for found in entries] == [*AWKWARD, *CONTROLLED]


def test_markdown_nests_subentries_and_marks_bold_and_italics():
    tree = from_markdown(exported("markdown", VALVES))
    assert tree.xpath("//h2/text()") == ["P", "S", "V"]
    assert tree.xpath("//strong/text()") == ["3", "101–8"]
    assert tree.xpath("//li//li/em/text()") == ["see also", "see", "See also"]


def test_every_link_in_the_web_page_leads_to_what_it_names():
    entries = [*VALVES, entry("washers", see="nowhere", see_also=("Seals",))]
    tree = lxml.html.fromstring(exported("html", entries))
    links = [(a.text, tree.get_element_by_id(a.get("href")[1:]).text) for a in tree.iter("a")]
    assert links[:4] == [(letter, letter) for letter in "PSVW"]
    assert set(links[4:]) == {
        *((heading, heading) for heading in ("seals", "PRV", "pumps")),
        *(("valves: relief", "relief"), ("Seals", "seals")),
    }
    assert tree.xpath("//b/text()") == ["3", "101–8"]


def test_the_word_index_is_set_in_named_styles_alone():
    document = docx.Document(io.BytesIO(exported("docx", VALVES)))
    styles = {p.text: p.style.name for p in document.paragraphs}
    assert [styles[x] for x in ("S", "seals", "lip, 2")] == ["index heading", "index 1", "index 2"]
    runs = [run for paragraph in document.paragraphs for run in paragraph.runs]
    assert [run.text for run in runs if run.style.font.bold] == ["3", "101–8"]
    assert {run.text for run in runs if run.style.font.italic} == {
        "See",
        "See also",
        "see",
        "see also",
    }
    assert not any(run.bold or run.italic for run in runs)


def test_records_for_cindex_and_sky():
    more = [
        entry("8080", page(1), sort_as="eighty"),
        entry("a/b1\t[u47] I/O", page("A-3", "A-5", "A-3 to A-5")),
    ]
    rows = exported("tab-delimited", [VALVES[0], VALVES[3], *more]).decode("utf-8-sig")
    assert rows.split("\r\n") == [
        "/b1Main/b0\tSub1\tPage",
        *("pumps\t\txii", "pumps\t\t/b13/b0"),
        *("pumps\t\tSee also valves: relief", "pumps\t\tSee also seals"),
        *("valves\t\t/b1101-108/b0", "valves\t\tSee also pumps"),
        *("valves\tcheck\t4", "valves\tcheck\tSee also seals"),
        *("valves\trelief\t5-6", "valves\trelief\t9", "valves\tsafety\tSee PRV"),
        "/z1eighty/z0/y18080/y0\t\t1",
        "a[u47]b1 [u91]u47] I/O\t\tA-3 to A-5",
        "",
    ]


@needs("makeindex")
def test_makeindex_takes_every_entry_and_keeps_our_order(tmp_path):
    deep = entry("c", page(1), below=[entry("d", page(2))])
    entries = [
        *awkward(page(7)),
        *VALVES,
        entry("wear", below=[entry("b", below=[deep])], see_also=('3" pipe', "@import rule")),
        entry("zinc", section("§3.2", bold=True), section('Why "n!"?'), page("A-3")),
        entry("ζ", page("xii", 3), page(4, label="volume 4")),
    ]
    (idx := tmp_path / "book.idx").write_bytes(exported("makeindex", entries))
    made, log = made_by_makeindex(idx)
    assert "0 rejected" in log and "0 warnings" in log
    assert from_latex(made) == [
        *(f"{heading}, 7" for heading in PRINTED),
        *("pumps, xii, 3, see also valves: relief; seals", "PRV, see valves: relief"),
        *("seals", "lip, 2", "O-ring, 1", "valves, 101–108, see also pumps"),
        *("check, 4, see also seals", "relief, 5–6, 9", "safety, see PRV"),
        *('wear, see also 3" pipe; @import rule', "b", "c, 1", "c, d, 2"),
        *('zinc, §3.2, Why "n!"?, A-3', "ζ, xii–3, volume 4"),
    ]
    assert r"\textbf{101--108}" in made
    assert made.count(r"\indexspace") == 5


@needs("makeindex")
def test_a_books_own_headings_pass_through_makeindex(termdesk, filed, tmp_path):
    sentences, project = filed
    book = simple_pdf(tmp_path / "book.pdf", *(f"{FILLER}\n\n{text}" for text in sentences))
    assert termdesk("index", book, *project, "-o", tmp_path / "book.idx").status == 0
    made, log = made_by_makeindex(tmp_path / "book.idx")
    assert "0 rejected" in log
    assert {f"{heading}, {n}" for n, heading in enumerate(HEADINGS, 1)} <= set(from_latex(made))


@needs("soffice")
def test_libreoffice_builds_a_books_index_from_its_fields(termdesk, filed, tmp_path):
    sentences, project = filed
    document = docx.Document()
    for number, text in enumerate(sentences):
        document.add_heading(f"Part {number}").paragraph_format.page_break_before = number > 0
        document.add_paragraph(text)
    document.save(book := tmp_path / "book.docx")
    copy = tmp_path / "marked.docx"
    assert termdesk("index", book, *project, "--format", "word-fields", "-o", copy).status == 0
    built = " ".join(" ".join(built_by_libreoffice(copy)).split())
    assert [h for n, h in enumerate(HEADINGS, 1) if f" {h} {n} " not in f"{built} "] == []


@pytest.mark.parametrize("suffix", [".txt", ".html", ".tex", ".pdf"])
def test_no_export_is_read_back_as_a_source(termdesk, manual, suffix):
    target = manual.with_name(f"index{suffix}")
    termdesk("index", manual.parent, "-o", target)
    first = target.read_bytes()
    outcome = termdesk("index", manual.parent, "-o", target)
    assert (outcome.status, target.read_bytes()) == (0, first)
    assert "was exported by TermDesk" in outcome.err


def test_a_pdf_gets_its_index_appended_unless_it_is_locked_or_one_of_several(termdesk, tmp_path):
    book, copy = simple_pdf(tmp_path / "book.pdf", FILLER, FILLER), tmp_path / "copy.pdf"
    locked = simple_pdf(tmp_path / "locked.pdf", FILLER, password="sesame")
    other = simple_pdf(tmp_path / "other.pdf", FILLER)
    for sources, cause in [((locked,), "is locked"), ((book, other), "added to one PDF")]:
        outcome = termdesk("index", *sources, "--password", "sesame", "-o", copy)
        assert (outcome.status, copy.exists()) == (2, False)
        assert cause in outcome.err and "pdf-alone" in outcome.err
    assert termdesk("index", book, other, "--format", "pdf-alone", "-o", copy).status == 0
    assert len(PdfReader(copy).pages) == 1
    assert termdesk("index", book, "-o", copy).status == 0
    assert PdfReader(copy).page_labels == ["1", "2", "3"]


def test_word_fields_need_a_word_document(termdesk, manual, tmp_path):
    outcome = termdesk("index", manual, "--format", "word-fields", "-o", tmp_path / "copy.docx")
    assert outcome.status == 2
    assert "one Word document" in outcome.err
