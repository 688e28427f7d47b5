import pytest
from markup_files import outline, read_file, read_files, texts
from source_places import places, places_in_source, respelled

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def read_text(folder, text):
    return read_files(folder, {"notes.txt": text})


def test_hard_wrapped_lines_are_joined(tmp_path):
    text = (
        "The relief valve opens when the pressure in the tank passes the\n"
        "Maximum Working Pressure that is stamped on the plate in section\n"
        "12. It then closes.\n"
        "A second paragraph starts here and runs on until it reaches the\n"
        "margin.\n"
    )
    first, second = texts(read_text(tmp_path, text))
    assert first.endswith(
        "the Maximum Working Pressure that is stamped on the plate in section 12. It then closes."
    )
    assert second.startswith("A second paragraph") and second.endswith("the margin.")


def test_long_lines_are_paragraphs(tmp_path):
    lines = ["The pump runs all day. " * 8 + "It is warm", "Valves are checked. " * 9 + "Done."]
    assert texts(read_text(tmp_path, "\n".join(lines))) == lines


def test_headings_lists_and_tables_are_known_by_their_layout(tmp_path):
    text = (
        "Pump Manual\n===========\n\nCare\n----\n\n2.0 SCOPE\n\n2.1 Daily checks\n\n"
        "3. Valve Types\n\nSAFETY RULES\n\n1. Open the valve\n2. Wait\n\n"
        "• Gloves\n- Goggles that\n  fit well\n\nPart\tSize\nSeal\t4 mm\n\n"
        "2.5 litres are enough.\n\n* * *\n"
    )
    assert outline(read_text(tmp_path, text)) == [
        "heading1: Pump Manual",
        "heading2: Care",
        "heading1: 2.0 SCOPE",
        "heading2: 2.1 Daily checks",
        "heading1: 3. Valve Types",
        "heading1: SAFETY RULES",
        "list item: Open the valve",
        "list item: Wait",
        "list item: Gloves",
        "list item: Goggles that fit well",
        "cell: Part",
        "cell: Size",
        "cell: Seal",
        "cell: 4 mm",
        "paragraph: 2.5 litres are enough.",
    ]


def test_marks_are_text_unless_the_file_is_plainly_markdown(tmp_path):
    assert texts(read_text(tmp_path, "Take 5*3*2 <mm>.")) == ["Take 5*3*2 <mm>."]
    assert texts(read_text(tmp_path, "See [*it*](https://example.org).")) == ["See it."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_word_maps_back(tmp_path, line_end):
    text = "Café 🔧 valve\n=====\n\n\t- naïve 😀 valve\n\t  and  valve\n\nvalve\tvalve\n\fvalve"
    document = read_text(tmp_path, text.replace("\n", line_end))
    assert respelled(document) == []
    assert places(document, "valve") == places_in_source(text.replace("\f", " "), "valve")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Café", "The “étalon” costs €5 – 10", 'charset="latin-1" é'])
def test_short_files_are_decoded(tmp_path, encoding, text):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert texts(read_file(tmp_path / "a.txt")) == [text]


def test_a_stray_byte_in_utf8_is_pointed_out_and_garbles_nothing(tmp_path):
    (tmp_path / "a.txt").write_bytes("The étalon.\n\nIt".encode() + b"\x92s flat.")
    with pytest.raises(FileError, match="on line 3 that is not UTF-8"):
        read_file(tmp_path / "a.txt")


def test_binary_data_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(range(256)))
    with pytest.raises(FileError, match="is not text"):
        read_file(tmp_path / "a.txt")


def test_too_much_text_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(FileError, match="over the limit of 50 MB"):
        read_file(tmp_path / "a.txt")
