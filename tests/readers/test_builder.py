import itertools
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termdesk.domain.document import BlockKind, Span, Style
from termdesk.readers.builder import BlockBuilder

CHARACTERS = ["a", "b", "é", "e\u0301", "🔧", "ﬁ", " ", " ", "\t", "\r\n", "\xa0", "\xad", "\u200b"]
scraps = st.lists(
    st.tuples(
        st.lists(st.sampled_from(CHARACTERS), max_size=8).map("".join),
        st.sampled_from([(), (Style.BOLD,), (Style.BOLD, Style.CODE)]),
        st.sampled_from(["", "<>"]),
    ),
    max_size=6,
)
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def tidy(text):
    return " ".join(unicodedata.normalize("NFKC", re.sub("[\xad\u200b]", "", text)).split())


def assemble(kind, scraps):
    builder, source = BlockBuilder(kind), ""
    for text, styles, markup in scraps:
        builder.add(text, 0, len(source), styles=styles)
        builder.add_index_mark(["mark"])
        source += text + markup
    return builder.build(), source


def paragraph(text):
    return assemble(BlockKind.PARAGRAPH, [(text, (), "")])[0]


@seeded
@given(scraps)
def test_prose_is_one_tidy_line_however_it_is_cut_up(scraps):
    block, _ = assemble(BlockKind.PARAGRAPH, scraps)
    assert (block.text if block else "") == tidy("".join(text for text, _, _ in scraps))


@seeded
@given(scraps, st.sampled_from([BlockKind.PARAGRAPH, BlockKind.CODE]))
def test_every_word_maps_back_and_everything_lies_within_the_text(scraps, kind):
    block, source = assemble(kind, scraps)
    if block is None:
        assert not tidy(source.replace("<>", ""))
        return
    for word in re.finditer(r"\S+", block.text):
        written = "".join(source[p.source_start : p.source_end] for p in block.source(*word.span()))
        assert tidy(written) == tidy(word[0])
    for before, after in itertools.pairwise(block.pieces):
        assert before.end <= after.start
        assert before.source_end <= after.source_start
    assert all(0 <= each.start < each.end <= len(block.text) for each in block.pieces + block.spans)
    assert all(0 <= mark.offset <= len(block.text) for mark in block.index_marks)


@seeded
@given(scraps)
def test_a_style_covers_just_the_letters_that_were_given_it(scraps):
    block, _ = assemble(BlockKind.PARAGRAPH, scraps)
    spans = [span for span in block.spans if span.style is Style.BOLD] if block else []
    covered = "".join(block.text[span.start : span.end] for span in spans)
    given_bold = tidy("".join(text for text, styles, _ in scraps if styles))
    assert covered.replace(" ", "") == given_bold.replace(" ", "")


def test_a_respelled_character_maps_as_a_whole():
    builder = BlockBuilder(BlockKind.PARAGRAPH)
    builder.add("R", 0, 0)
    builder.add("&", 0, 1, 6)
    builder.add("D", 0, 6)
    assert [piece[3:] for piece in builder.build().source(1, 3)] == [(1, 6), (6, 7)]


def test_breaks_part_words_and_lines_but_never_lead():
    for kind, expected in ((BlockKind.PARAGRAPH, "a b"), (BlockKind.CODE, "a\nb")):
        builder = BlockBuilder(kind)
        for start, text in enumerate("ab"):
            builder.add_break()
            builder.add(text, 0, start)
        builder.add_break()
        assert builder.build().text == expected


def test_an_index_mark_points_at_the_word_that_follows_it():
    block, _ = assemble(BlockKind.PARAGRAPH, [("the ", (), ""), ("valve ", (), "")])
    assert [mark.offset for mark in block.index_marks] == [4, 9]


@pytest.mark.parametrize(
    "address",
    ["https://example.org/json/spec", "out.json", "me@example.org", r"C:\Temp\a", "/etc/x", "a_b"],
)
def test_addresses_are_marked(address):
    assert paragraph(f"See ({address}).").spans == (Span(5, 5 + len(address), Style.ADDRESS),)


def test_a_library_named_like_a_script_is_not_an_address():
    assert paragraph("Use Node.js, D3.js or Vue.js.").spans == ()
    assert len(paragraph("Edit index.js, src/App.js, Node.json and Notes.txt.").spans) == 4


def test_terminal_colour_codes_are_dropped():
    assert paragraph("The \x1b[1;32mvalve\x1b[0m.").text == "The valve."


def test_ordinary_slashes_and_stops_are_not_addresses():
    assert paragraph("Read and/or write 3.5 km/h, e.g. in the U.S. (i.e. fast).").spans == ()
