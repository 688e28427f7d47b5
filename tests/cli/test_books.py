import docx
import pytest
from markdown_it import MarkdownIt
from pdf_samples import FILLER, Sample

RELIEF = (
    "A relief valve is a valve that opens to the reservoir when the pressure exceeds a set limit."
)


@pytest.fixture
def project(termdesk, write, tmp_path):
    """A project that holds the decisions of a term list."""

    def make(term_list):
        path = tmp_path / "book.termdesk"
        assert termdesk("import-terms", write(term_list, "terms.toml"), "--project", path)[0] == 0
        return path

    return make


def by_heading(entries):
    return {entry["heading"]: entry for entry in entries}


def test_the_glossary_quotes_each_defining_sentence(termdesk, manual):
    entries = termdesk("glossary", manual, "--format", "json").json
    meanings = {entry["term"]: entry["definition"] for entry in entries}
    assert meanings["relief valve"] == RELIEF
    assert meanings["cracking pressure"].endswith("is called its cracking pressure.")
    assert meanings["cavitation"].startswith("Cavitation is the formation")
    assert list(meanings)[:2] == ["accumulator", "actuator"]


def test_an_accepted_term_that_is_never_defined_says_so(termdesk, manual, project):
    decided = project('["drip tray"]\ndecision = "accepted"')
    entries = termdesk("glossary", manual, "--project", decided, "--format", "json").json
    assert {"term": "drip tray", "definition": None} in entries


def test_a_list_of_definitions_is_used(termdesk, write, project):
    note = write("The gudgeon wears.\n\n# Glossary\n\n**Gudgeon.** The socket that holds a pin.")
    decided = project('[gudgeon]\ndecision = "accepted"')
    entries = termdesk("glossary", note, "--project", decided, "--format", "json").json
    assert {"term": "gudgeon", "definition": "The socket that holds a pin."} in entries


def test_without_pages_the_index_points_to_sections(termdesk, manual):
    entries = by_heading(termdesk("index", manual, "--format", "json").json)
    (locator,) = entries["cavitation"]["locators"]
    assert (locator["label"], locator["page"], locator["defining"]) == ("§7.1", None, True)
    assert "Cavitation is" in manual.read_text("utf-8").splitlines()[locator["line"] - 1]


def test_with_pages_the_index_gives_printed_numbers_and_ranges(termdesk, tmp_path, project):
    sample = Sample(tmp_path / "proofs.pdf")
    texts = ["Oil the gudgeon.", "The gudgeon wears.", "Nothing here.", "Replace the gudgeon."]
    for text in texts:
        sample.paragraph(FILLER).paragraph(text).paragraph(FILLER).page()
    decided = project('[gudgeon]\ndecision = "accepted"')
    options = (sample.save(), "--project", decided)
    assert "gudgeon, 71–72, 74\n" in termdesk("index", *options, "--number-pages", "1=71").out
    # The project remembers the numbering.
    entries = by_heading(termdesk("index", *options, "--format", "json").json)
    pages = [(x["page"], x.get("last_page")) for x in entries["gudgeon"]["locators"]]
    assert pages == [("71", "72"), ("74", None)]
    assert "gudgeon, 71–72\n" in termdesk("index", *options, "--exclude-pages", "4-").out


def test_accents_and_case_sort_as_in_a_dictionary(termdesk, write, project):
    order = ["Ångström unit", "anode", "eddy", "étalon", "Ethernet", "zinc"]
    note = write(" ".join(f"We saw the {term} again." for term in reversed(order)))
    decided = project("\n".join(f'["{term}"]\ndecision = "accepted"' for term in order))
    headings = by_heading(termdesk("index", note, "--project", decided, "--format", "json").json)
    assert [heading for heading in headings if heading in order] == order


def test_edited_headings_make_subentries(termdesk, manual, project):
    decided = project(
        '["relief valve"]\ndecision = "accepted"\nindex-heading = "valves: relief"\n'
        '["check valve"]\ndecision = "accepted"\nindex-heading = "valves: check"'
    )
    entries = by_heading(termdesk("index", manual, "--project", decided, "--format", "json").json)
    assert list(by_heading(entries["valves"]["subentries"])) == ["check", "relief"]
    assert "relief valve" not in entries


def test_word_exports_open_and_are_reproducible(termdesk, manual, tmp_path):
    for book in ("glossary", "index"):
        assert termdesk(book, manual, "-o", tmp_path / f"{book}.docx") == (0, "", "")
    glossary, index = (
        docx.Document(tmp_path / f"{b}.docx").paragraphs for b in ("glossary", "index")
    )
    (entry,) = (p for p in glossary if p.text.startswith("relief valve"))
    assert entry.runs[0].bold
    assert entry.text.endswith(RELIEF)
    (entry,) = (p for p in index if p.text.startswith("cavitation"))
    assert (entry.text, entry.style.name) == ("cavitation, §7.1", "index 1")
    termdesk("index", manual, "-o", tmp_path / "again.docx")
    assert (tmp_path / "again.docx").read_bytes() == (tmp_path / "index.docx").read_bytes()


def test_the_documents_text_stays_text_in_markdown(termdesk, write, project):
    sentence = "A gudgeon is a <b>socket</b> for *pins*, [x](y), `z` &amp; a_b_ | #1."
    decided = project('[gudgeon]\ndecision = "accepted"')
    note = write(sentence, "note.txt")
    prose = termdesk("text", note).out.strip()
    exported = termdesk("glossary", note, "--project", decided, "--format", "markdown").out
    (line,) = (line for line in exported.splitlines() if line.startswith("**gudgeon"))
    (inline,) = MarkdownIt().parseInline(line)
    assert "<b>" in prose
    assert "".join(token.content for token in inline.children) == f"gudgeon: {prose}"
    assert {token.type for token in inline.children} == {"text", "strong_open", "strong_close"}


def test_an_export_never_replaces_a_source(termdesk, manual):
    before = manual.read_bytes()
    outcome = termdesk("index", manual.parent, "-o", manual)
    assert outcome.status == 2
    assert "is one of the files being read" in outcome.err
    assert manual.read_bytes() == before


@pytest.mark.parametrize("name", ["index.md", "index.docx"])
def test_an_export_among_the_sources_is_not_read_back(termdesk, manual, name):
    target = manual.with_name(name)
    termdesk("index", manual.parent, "-o", target)
    first = target.read_bytes()
    outcome = termdesk("index", manual.parent, "-o", target)
    assert (outcome.status, target.read_bytes()) == (0, first)
    assert "was exported by TermDesk" in outcome.err


@pytest.mark.parametrize(
    ("name", "cause"), [("index.xyz", "must end in one of"), ("no/index.md", "cannot be written")]
)
def test_a_bad_output_path_is_named(termdesk, manual, name, cause):
    outcome = termdesk("index", manual, "-o", manual.parent / name)
    assert outcome.status == 2
    assert outcome.err.startswith(f"{manual.parent / name} {cause}")


def test_a_definition_that_points_back_brings_its_sentence(termdesk, write, project):
    passage = "Fine dirt can jam a spool in its bore. This is called silting."
    options = ("--project", project('[silting]\ndecision = "accepted"'), "--format", "json")
    entries = termdesk("glossary", write(f"Keep oil clean. {passage}"), *options).json
    assert {"term": "silting", "definition": passage} in entries


def test_a_sentence_ends_after_quoted_code(termdesk, write, project):
    note = write("A sigil is a mark such as ‘`Q`’. Nobody likes them much.")
    options = ("--project", project('[sigil]\ndecision = "accepted"'), "--format", "json")
    entries = termdesk("glossary", note, *options).json
    assert {"term": "sigil", "definition": "A sigil is a mark such as ‘Q’."} in entries
