"""Reading order, and the kinds of block."""

import pytest
from pdf_samples import BOLD, FILLER, HEIGHT, LEFT, MONO, ROMAN, TOP, Sample, read_pdf, texts
from reportlab.lib.utils import simpleSplit

from termdesk.domain.document import BlockKind

STORY = " ".join(
    f"Stage {n} of the press closes slowly while the operator waits;" for n in range(12)
)


@pytest.fixture
def sample(tmp_path):
    return Sample(tmp_path / "a.pdf")


def outline(sample):
    return [(block.kind, block.text) for block in read_pdf(sample.save()).blocks]


def levels(sample):
    return [(block.level, block.text) for block in read_pdf(sample.save()).blocks if block.level]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("order", ["down", "across", "right to left"])
def test_columns_are_read_in_turn_however_they_were_drawn(sample, count, order):
    width = 468 / count
    lines = simpleSplit(STORY, ROMAN, 11, width - 18)
    depth = -(-len(lines) // count)
    placed = [(*divmod(i, depth), text) for i, text in enumerate(lines)]
    keys = {"down": lambda p: p[0], "across": lambda p: p[1], "right to left": lambda p: -p[0]}
    sample.paragraph()
    for column, row, text in sorted(placed, key=keys[order]):
        sample.line(text, x=LEFT + column * width, y=200 + 13.2 * row)
    sample.paragraph(y=420)
    assert texts(read_pdf(sample.save())) == [FILLER, STORY, FILLER]


def test_a_paragraph_runs_past_footnotes_and_over_the_page(sample):
    sample.paragraph()
    sample.line("The accumulator", ("1", ROMAN, 7, 4), " stores energy for as long as the relief")
    sample.line(("1", ROMAN, 6, 3), "Nitrogen fills its bladder, which is made of", y=690, size=9)
    sample.page().line("valve stays shut.").gap().paragraph()
    sample.line("nitrile rubber.", y=690, size=9)
    assert outline(sample) == [
        (BlockKind.PARAGRAPH, FILLER),
        (
            BlockKind.PARAGRAPH,
            "The accumulator stores energy for as long as the relief valve stays shut.",
        ),
        (BlockKind.NOTE, "Nitrogen fills its bladder, which is made of nitrile rubber."),
        (BlockKind.PARAGRAPH, FILLER),
    ]


def test_a_paragraph_runs_past_a_figure(sample):
    sample.paragraph().line("The accumulator stores energy for as long as the relief").page()
    sample.line("Figure 2: The accumulator", y=300).gap(20).line("valve stays shut.")
    assert outline(sample)[1:] == [
        (
            BlockKind.PARAGRAPH,
            "The accumulator stores energy for as long as the relief valve stays shut.",
        ),
        (BlockKind.CAPTION, "Figure 2: The accumulator"),
    ]


def test_an_indent_starts_a_paragraph(sample):
    first, *rest = simpleSplit(FILLER, ROMAN, 11, 200)
    for _ in range(3):
        sample.line(first, x=LEFT + 15).lines(rest)
    assert texts(read_pdf(sample.save())) == [FILLER] * 3


def test_double_spacing_does_not_part_lines(sample):
    for line in simpleSplit(FILLER, ROMAN, 11, 250) * 2:
        sample.line(line).gap(13)
    assert texts(read_pdf(sample.save())) == [FILLER] * 2


def test_heading_levels_come_from_type(sample):
    sample.heading("Pumps", 20).paragraph().heading("Gear pumps", 14).paragraph()
    sample.heading("Wear", 11).paragraph().heading("Valves", 20).paragraph()
    assert levels(sample) == [(1, "Pumps"), (2, "Gear pumps"), (3, "Wear"), (1, "Valves")]


def test_heading_levels_come_from_the_outline_or_from_numbers(sample):
    sample.heading("Pumps", 14, bookmark_level=0).paragraph()
    sample.heading("Gear pumps", 14, bookmark_level=1).paragraph()
    sample.line("1.1.1 Tooth wear").gap().paragraph()
    assert levels(sample) == [(1, "Pumps"), (2, "Gear pumps"), (3, "1.1.1 Tooth wear")]


def test_a_chapters_number_joins_its_title(sample):
    sample.heading("Chapter 2", 18).gap(20).heading("Pumps", 24).paragraph()
    assert levels(sample) == [(1, "Chapter 2 Pumps")]


def test_a_bold_sentence_is_not_a_heading(sample):
    sample.paragraph().line(("Never open a hot system.", BOLD)).gap().paragraph()
    assert levels(sample) == []


def test_list_items_lose_their_marks(sample):
    sample.paragraph().lines(["• Gear pump", "• Vane pump", "1. Stop the motor.", "(b) Vent it."])
    sample.line(("o", MONO), " Wait for the gauge")
    expected = ["Gear pump", "Vane pump", "Stop the motor.", "Vent it.", "Wait for the gauge"]
    assert texts(read_pdf(sample.save()), BlockKind.LIST_ITEM) == expected


def test_code_keeps_its_lines_and_its_comments(sample):
    sample.paragraph().line(("while (hot)", MONO))
    sample.line(("cool(); /* ", MONO), "until it is safe", (" */", MONO), x=LEFT + 11).gap()
    assert outline(sample.paragraph())[1:] == [
        (BlockKind.CODE, "while (hot)\n  cool(); /* until it is safe */"),
        (BlockKind.PARAGRAPH, FILLER),
    ]


def test_a_displayed_formula_is_not_prose(sample):
    sample.paragraph().line("F ", ("α", "Symbol"), " = p A", x=280).gap().paragraph()
    assert [kind for kind, _ in outline(sample)] == ["paragraph", "code", "paragraph"]


@pytest.mark.parametrize("ruled", [True, False])
def test_wrapped_cells_stay_whole_and_apart(sample, ruled):
    rows = [
        ["Part", "Check", "Interval"],
        ["Relief valve", "Lift the lever and listen for a steady flow of oil", "Monthly"],
        ["Suction strainer", "Rinse", "Whenever the oil in the main reservoir is changed"],
    ]
    sample.paragraph().table(rows, ruled=ruled).paragraph()
    assert texts(read_pdf(sample.save()), BlockKind.CELL) == [cell for row in rows for cell in row]


def test_rules_part_cells_that_nearly_touch(sample):
    sample.paragraph()
    for y, row in ((200, ("pilot valve", "seal kit")), (220, ("check ball", "spring"))):
        sample.line(row[0], x=102, y=y).line(row[1], x=153, y=y)
    sample.canvas.grid([98, 151, 200], [HEIGHT - y for y in (186, 206, 226)])
    cells = texts(read_pdf(sample.save()), BlockKind.CELL)
    assert cells == ["pilot valve", "seal kit", "check ball", "spring"]


def test_a_cell_runs_over_the_page(sample):
    sample.table([["Strainer", "Rinse it in the"]]).page().table([["", "parts washer"]])
    assert texts(read_pdf(sample.save())) == ["Strainer", "Rinse it in the parts washer"]


def test_a_page_set_sideways_is_read(sample):
    sample.canvas.translate(HEIGHT - TOP, 0)
    sample.canvas.rotate(90)
    assert texts(read_pdf(sample.paragraph(y=300).paragraph().save())) == [FILLER, FILLER]


def test_a_watermark_is_not_read(sample):
    sample.paragraph().canvas.rotate(45)
    sample.line("DRAFT", x=300, y=700, size=60)
    assert texts(read_pdf(sample.save())) == [FILLER]
