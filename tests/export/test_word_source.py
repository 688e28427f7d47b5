import re

import pytest
from markup_files import read_file, texts
from word_files import marked_up, members, paragraph, run, text_box, write_docx

from termdesk.export.stamp import is_stamped
from termdesk.export.word_source import WordSource


@pytest.fixture
def opened(tmp_path):
    def write_and_open(*content):
        document = read_file(write_docx(tmp_path / "manual.docx", *content))
        return WordSource(document), document

    return write_and_open


def replace(source, block, old, new):
    start = block.text.index(old)
    source.replace(block, start, start + len(old), new)


def test_a_change_spans_runs_and_touches_nothing_else(opened, tmp_path):
    untouched = "<w:p  w:rsidR='1'><w:r><w:t>Caf&#233; 🔧</w:t></w:r></w:p >"
    body = untouched + paragraph("Né 🔧 R&amp;D saf", run("ety valve", "<w:b/>"))
    source, document = opened(body)
    replace(source, document.blocks[1], "safety", "<relief>")
    (copy := tmp_path / "copy.docx").write_bytes(source.packed())
    assert marked_up(copy.read_bytes())[1] == "Né 🔧 R&D [-safety-]{+<relief>+} valve"
    assert texts(read_file(copy))[1] == "Né 🔧 R&D <relief> valve"
    before, after = members(document.path.read_bytes()), members(copy.read_bytes())
    assert [name for name in after if after[name] != before[name]] == ["word/document.xml"]
    kept = before["word/document.xml"].partition(b"</w:p >")[0]
    assert after["word/document.xml"].startswith(kept)
    assert is_stamped(copy) and not is_stamped(document.path)


def test_runs_are_inserted_between_words_and_paragraphs_at_the_end(opened):
    source, document = opened(paragraph("Open the valve now."))
    for offset in (19, 0, 14):
        source.insert(document.blocks[0], offset, run(f"[{offset}]"))
    source.append(paragraph("Index"))
    assert marked_up(source.packed()) == ["[0]Open the valve[14] now.[19]", "Index"]
    assert b"</w:p><w:sectPr /></w:body>" in members(source.packed())["word/document.xml"]


def test_another_authors_insertion_is_parted_around_the_new_words(opened):
    theirs = f'<w:ins w:id="1" w:author="Editor">{run("the safety valve")}</w:ins>'
    source, document = opened(paragraph("Open ", theirs))
    replace(source, document.blocks[0], "safety", "relief")
    xml = members(source.packed())["word/document.xml"].decode()
    tags = re.findall(r'<(/?)w:(ins|del)\b(?:[^>]*author="(\w+)")?', xml)
    assert " ".join(map("".join, tags)) == (
        "insEditor delTermDesk /del /ins insTermDesk /ins insEditor /ins"
    )
    assert len(set(re.findall(r'w:id="(\d+)"', xml))) == 4


def test_spaces_that_were_read_as_one_go_together(opened):
    source, document = opened(paragraph("A fail ", " ", " safe valve"))
    source.replace(document.blocks[0], 6, 7, "-")
    assert marked_up(source.packed()) == ["A fail[- -]{+-+}[-  -]safe valve"]


def test_both_versions_of_a_text_box_are_changed(opened):
    box = text_box(paragraph("A safety valve"), paragraph("A sa", "fety valve"))
    source, document = opened(paragraph("See the box.", box))
    replace(source, document.blocks[1], "safety", "relief")
    assert marked_up(source.packed())[1:] == ["A [-safety-]{+relief+} valve"] * 2


def test_text_that_word_fills_in_is_an_obstacle(opened):
    bound = f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{run('Pump')}"
    source, document = opened(paragraph(f"{bound}</w:sdtContent></w:sdt>", " manual"))
    assert "properties" in source.obstacle(document.blocks[0], 0, 4)
    assert source.obstacle(document.blocks[0], 5, 11) is None
