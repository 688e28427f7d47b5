"""Words come out as they were written, and map back to their glyphs."""

import re
import unicodedata
from contextlib import closing

import pypdfium2.raw as raw
import pytest
from pdf_samples import (
    BOLD,
    EMBEDDED,
    FILLER,
    HEIGHT,
    ITALIC,
    LEFT,
    MONO,
    ROMAN,
    TOP,
    WIDTH,
    Sample,
    handwritten_pdf,
    read_pdf,
    simple_pdf,
    texts,
)

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.pdf import open_pdf, span_boxes

BROKEN_BY_TYPESETTER = "Check the pres-\nsure and the temper-\nature of the cylin-\nder."


def styled(block):
    return [(block.text[start:end], style) for start, end, style in block.spans]


def source_of(path, block, start, end):
    with closing(open_pdf(path)) as pdf:
        codes = [
            raw.FPDFText_GetUnicode(pdf[piece.part].get_textpage(), index)
            for piece in block.source(start, end)
            for index in range(piece.source_start, piece.source_end)
        ]
    return "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16")


def test_broken_words_follow_the_documents_own_spelling(tmp_path):
    page = (
        "Drain the heat ex-\nchanger and close the fail-\nsafe valve.\n\n"
        "The heat exchanger has one fail-safe valve."
    )
    text = " ".join(texts(read_pdf(simple_pdf(tmp_path / "a.pdf", page))))
    assert text.count("heat exchanger") == text.count("fail-safe valve") == 2


@pytest.mark.parametrize(
    ("broken", "elsewhere", "expected"),
    [
        ("data-\nbases", "One database is kept.", "databases"),
        ("data-\nbases", "One data-base is kept.", "data-bases"),
        ("con-\ndenser", "", "condenser"),
        ("gear-\ndriven", BROKEN_BY_TYPESETTER, "gear-driven"),
        ("frame-\nwork", BROKEN_BY_TYPESETTER, "framework"),
        ("homo-\nscedastic", BROKEN_BY_TYPESETTER, "homoscedastic"),
        ("follow-\nup", "", "follow-up"),
        ("state-of-the-\nart", BROKEN_BY_TYPESETTER, "state-of-the-art"),
        ("32-\nbit", "", "32-bit"),
        ("non-\nASCII", BROKEN_BY_TYPESETTER, "non-ASCII"),
        ("pre-\nand post-flight", "", "pre- and post-flight"),
        ("inlet/\noutlet", "", "inlet/outlet"),
        (
            "https://example.org/pump-\nhouse/\nindex.html",
            "",
            "https://example.org/pump-house/index.html",
        ),
    ],
)
def test_line_ends(tmp_path, broken, elsewhere, expected):
    path = simple_pdf(tmp_path / "a.pdf", f"Look at the {broken} part first.\n\n{elsewhere}")
    assert texts(read_pdf(path))[0] == f"Look at the {expected} part first."


def test_a_ligature_reads_the_same_as_its_letters(tmp_path):
    pages = "Clean the airﬂow ﬁlter.", "Refit the airflow filter."
    document = read_pdf(simple_pdf(tmp_path / "a.pdf", *pages))
    assert texts(document) == ["Clean the airflow filter.", "Refit the airflow filter."]
    assert [document.place(block, 10).page for block in (0, 1)] == ["1", "2"]


def test_words_map_back_to_their_characters(tmp_path):
    path = simple_pdf(
        tmp_path / "a.pdf",
        f"{FILLER}\n\nThe Ångström étalon sits behind the ﬁlter of the heat ex-",
        "changer, in a naïve façade.",
    )
    document = read_pdf(path)
    assert "Ångström étalon sits behind the filter of the heat exchanger," in texts(document)[1]
    for block in document.blocks:
        for word in re.finditer(r"\w+", block.text):
            assert unicodedata.normalize("NFKC", source_of(path, block, *word.span())) == word[0]


def test_words_map_back_past_astral_and_control_characters(tmp_path):
    content = "BT /F0 11 Tf 72 600 Td (The @ valve ~and caf* gauge @@ leak.) Tj ET"
    meanings = {"@": "😀", "~": "\x03", "*": "é"}
    path = handwritten_pdf(tmp_path / "a.pdf", content, meanings=meanings)
    (block,) = read_pdf(path).blocks
    assert block.text == "The 😀 valve and café gauge 😀😀 leak."
    for word in re.finditer(r"\S+", block.text):
        assert source_of(path, block, *word.span()) == word[0]


def test_boxes_cover_a_span_line_by_line_and_sheet_by_sheet(tmp_path):
    path = simple_pdf(tmp_path / "a.pdf", "Start by draining the heat\nex-", "changer fully.")
    (block,) = read_pdf(path).blocks
    start = block.text.index("heat exchanger")
    with closing(open_pdf(path)) as pdf:
        heat, ex, changer = span_boxes(pdf, block, start, start + len("heat exchanger"))
    width = Sample(path).canvas.stringWidth
    assert (heat.sheet, ex.sheet, changer.sheet) == (1, 1, 2)
    before = width("Start by draining the ", EMBEDDED, 11)
    assert heat.left * WIDTH == pytest.approx(LEFT + before, abs=1)
    assert (heat.right - heat.left) * WIDTH == pytest.approx(width("heat", EMBEDDED, 11), abs=1)
    assert heat.top < TOP / HEIGHT < heat.bottom < ex.bottom


def test_emphasis_and_code_come_from_fonts(tmp_path):
    sample = Sample(tmp_path / "a.pdf")
    sample.line(
        "A ", ("relief valve", ITALIC), " must ", ("never", BOLD), " run ", ("purge", MONO), "."
    )
    (block,) = read_pdf(sample.save()).blocks
    assert styled(block) == [
        ("relief valve", Style.ITALIC),
        ("never", Style.BOLD),
        ("purge", Style.CODE),
    ]


@pytest.mark.parametrize(
    ("font", "style"),
    [
        ("ABCDEF+CMTT10", Style.CODE),
        ("CMSLTT10", Style.CODE),
        ("CMSL10", Style.ITALIC),
        ("CMBX12", Style.BOLD),
        ("CMMI10", Style.MATHS),
        ("CambriaMath", Style.MATHS),
        ("Calibri-Bold", Style.BOLD),
        ("TimesNewRomanPS-ItalicMT", Style.ITALIC),
        ("Consolas", Style.CODE),
    ],
)
def test_font_names(tmp_path, font, style):
    content = "BT /F0 11 Tf 72 600 Td (Look at ) Tj /F1 11 Tf (this) Tj /F0 11 Tf ( word.) Tj ET"
    (block,) = read_pdf(handwritten_pdf(tmp_path / "a.pdf", content, ["Helvetica", font])).blocks
    assert styled(block) == [("this", style)]


def test_a_typescript_is_not_code(tmp_path):
    document = read_pdf(Sample(tmp_path / "a.pdf", font=MONO).paragraph().paragraph().save())
    assert texts(document, BlockKind.PARAGRAPH) == [FILLER, FILLER]
    assert not document.blocks[0].spans


def test_tex_accents_and_underscores(tmp_path):
    content = (
        "BT /F0 10 Tf 72 600 Td (The ~etalon gives) Tj ET "
        "BT 160 600 Td (EXIT) Tj 26.3 0 Td (CODE at once.) Tj ET 182.7 600 3.2 0.4 re f"
    )
    path = handwritten_pdf(tmp_path / "a.pdf", content, meanings={"~": "´"})
    assert texts(read_pdf(path)) == ["The étalon gives EXIT_CODE at once."]


def test_an_exponent_is_maths_and_a_subscript_is_part_of_its_word(tmp_path):
    sample = Sample(tmp_path / "a.pdf")
    sample.line("Vent the CO", ("2", ROMAN, 7, -2), " from each 10 m", ("3", ROMAN, 7, 4), " tank.")
    (block,) = read_pdf(sample.save()).blocks
    assert block.text == "Vent the CO2 from each 10 m3 tank."
    assert styled(block) == [("3", Style.MATHS)]
