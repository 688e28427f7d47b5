import docx as python_docx
import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    outline,
    read_file,
    read_zip,
    styled,
    texts,
)

from termdesk.domain.errors import FileError
from termdesk.readers import limits

TRANSITIONAL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships"


@pytest.fixture
def word(tmp_path):
    def write_and_read(body, types=TRANSITIONAL, **related):
        def links(*names):
            each = (f'<Relationship Id="{n}" Type="{types}/{n}" Target="/{n}.xml"/>' for n in names)
            return f"<Relationships>{''.join(each)}</Relationships>"

        members = {
            "_rels/.rels": links("officeDocument"),
            "_rels/officeDocument.xml.rels": links(*related),
            "officeDocument.xml": f"<w:document><w:body>{body}</w:body></w:document>",
        } | {f"{name}.xml": f"<w:{name}>{xml}</w:{name}>" for name, xml in related.items()}
        return read_zip(tmp_path / "manual.docx", members)

    return write_and_read


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field(code, result=""):
    halves = "".join(f"<w:r><w:instrText>{c}</w:instrText></w:r>" for c in (code[:3], code[3:]))
    return mark("begin") + halves + (result and mark("separate") + result) + mark("end")


def style(name, content, kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{name}">{content}</w:style>'


def test_tracked_changes_are_read_as_accepted(word):
    changes = (
        f"<w:del><w:r><w:delText>safety</w:delText></w:r></w:del><w:ins>{run('relief')}</w:ins>"
    )
    document = word(paragraph(run("Check the ") + changes + run(" valve.")))
    assert texts(document) == ["Check the relief valve."]


def test_moves_deleted_rows_and_deleted_paragraph_marks(word):
    row = "<w:tr><w:trPr>{}</w:trPr><w:tc>{}</w:tc></w:tr>".format
    document = word(
        paragraph(
            f"<w:moveFrom>{run('Drain. ')}</w:moveFrom>{run('Stop the heat ')}",
            "<w:rPr><w:del/></w:rPr>",
        )
        + paragraph(f"{run('exchanger.')}<w:moveTo>{run(' Drain.')}</w:moveTo>")
        + f"<w:tbl>{row('<w:del/>', paragraph('Old'))}{row('', paragraph('New'))}</w:tbl>"
    )
    assert outline(document) == ["paragraph: Stop the heat exchanger. Drain.", "cell: New"]


def test_every_word_maps_back_to_its_member(word):
    document = word(
        paragraph(
            run(AWKWARD)
            + run(" ex")
            + run("changer", "<w:b/>")
            + '<w:r><w:footnoteReference w:id="2"/></w:r>'
        ),
        footnotes=f'<w:footnote w:id="2">{paragraph(AWKWARD)}</w:footnote>',
    )
    assert texts(document) == [f"{AWKWARD_AS_READ} exchanger", AWKWARD_AS_READ]
    assert_words_map_back(document)
    assert document.place(0, 0).line is None


@pytest.mark.parametrize("types", [TRANSITIONAL, STRICT])
def test_notes_follow_the_paragraph_that_cites_them(word, types):
    cited = '<w:r><w:footnoteReference w:id="1"/></w:r><w:r><w:endnoteReference w:id="1"/></w:r>'
    document = word(
        paragraph(run("The pump") + cited + run(" runs.")) + paragraph("Next."),
        types,
        footnotes=f'<w:footnote w:id="1">{paragraph("Foot.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="1">{paragraph("End.")}</w:endnote>',
        comments=paragraph("Is this right?"),
        header=paragraph("Draft"),
    )
    assert outline(document) == [
        "paragraph: The pump runs.",
        "note: Foot.",
        "note: End.",
        "paragraph: Next.",
    ]


def test_text_boxes_diagrams_and_content_controls_are_read_once(word):
    box = f"<wp:posOffset>914</wp:posOffset><w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    versions = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    twice = f"<mc:AlternateContent>{versions}</mc:AlternateContent>"
    control = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>".format
    document = word(
        paragraph(f"{run('Before')}<w:r>{twice}</w:r>{control('', run(' after.'))}")
        + control("<w:showingPlcHdr/>", paragraph("Click here to enter text."))
        + paragraph('<w:r><dgm:relIds r:dm="diagramData"/></w:r>'),
        diagramData="<dgm:pt><dgm:t><a:p><a:r><a:t>Plan</a:t></a:r></a:p></dgm:t></dgm:pt>",
    )
    assert texts(document) == ["Before after.", "Boxed.", "Plan"]


def test_field_codes_contents_and_hidden_text_are_left_out(word):
    entry = run("Pumps") + field("PAGEREF x", run("4"))
    document = word(
        paragraph(field(r"TOC \o", entry + "</w:p><w:p>" + entry))
        + paragraph(
            run("See ") + field("REF pump", run("the pump")) + run(" secretly", "<w:vanish/>")
        )
        + paragraph(f'<w:fldSimple w:instr="INDEX">{run("pump, 4")}</w:fldSimple>')
    )
    assert texts(document) == ["See the pump"]


@pytest.mark.parametrize(
    ("code", "entry"),
    [
        (' XE "valve:relief" \\b ', (("valve", "relief"), None, None)),
        (r'XE "ratio 3\:1;ratio:3\" pipe"', (("ratio 3:1", '3" pipe'), None, None)),
        (r'XE "PRV" \t "See relief valve"', (("PRV",), "relief valve", None)),
        (r'XE “pump” \t "See also impeller"', (("pump",), None, "impeller")),
        ("XE pump", (("pump",), None, None)),
    ],
)
def test_index_entries(word, code, entry):
    document = word(paragraph(run("Valve") + field(code) + run(" opens.")))
    assert document.blocks[0].index_marks == ((5, *entry),)


def test_structure_is_inherited_through_styles(word):
    styles = (
        style("Topic", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr><w:rPr><w:b/></w:rPr>')
        + style("Task", '<w:basedOn w:val="Topic"/>')
        + style("Legende", '<w:name w:val="caption"/><w:basedOn w:val="Legende"/>')
        + style("Screen", '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>')
        + style("Term", "<w:rPr><w:i/></w:rPr>", "character")
    )
    named = '<w:pStyle w:val="{}"/>'.format
    term = '<w:rStyle w:val="Term"/>'
    document = word(
        paragraph("Priming", named("Task"))
        + paragraph(run("Safety first", "<w:b/>"))
        + paragraph(run("Never run it dry.", "<w:b/>"))
        + paragraph(run("An ") + run("impeller", term) + run(" spins", term + '<w:i w:val="0"/>'))
        + paragraph("A pump", named("Legende"))
        + paragraph("pump on", named("Screen"))
        + paragraph("pump off", named("Screen"))
        + paragraph("Wait for it", '<w:numPr><w:numId w:val="3"/></w:numPr>'),
        styles=styles,
    )
    assert outline(document) == [
        "heading2: Priming",
        "heading3: Safety first",
        "paragraph: Never run it dry.",
        "paragraph: An impeller spins",
        "caption: A pump",
        "code: pump on\npump off",
        "list item: Wait for it",
    ]
    assert styled(document) == ["bold: Never run it dry.", "italic: impeller"]


def test_code_and_maths_in_a_sentence_are_marked(word):
    maths = "<m:oMath><m:r><m:t>x=2</m:t></m:r></m:oMath>"
    code = run("prime", '<w:rFonts w:ascii="Courier New"/>')
    hyphen = "<w:r><w:t> is fail</w:t><w:noBreakHyphen/><w:t>safe if </w:t></w:r>"
    document = word(
        paragraph(code + hyphen + maths) + paragraph(f"<m:oMathPara>{maths}</m:oMathPara>")
    )
    assert outline(document) == ["paragraph: prime is fail-safe if x=2", "code: x=2"]
    assert styled(document) == ["code: prime", "maths: x=2"]


def test_a_document_in_courier_throughout_is_prose(word):
    document = word(paragraph(run("The offeror shall comply.", '<w:rFonts w:ascii="Courier"/>')))
    assert outline(document) == ["paragraph: The offeror shall comply."]
    assert styled(document) == []


def test_a_file_made_from_the_usual_template(tmp_path):
    made = python_docx.Document()
    made.add_heading("Pumps", 2)
    made.add_paragraph("Prime it", "List Bullet")
    made.add_table(1, 1).cell(0, 0).text = "Flow"
    made.save(tmp_path / "made.docx")
    document = read_file(tmp_path / "made.docx")
    assert outline(document) == ["heading2: Pumps", "list item: Prime it", "cell: Flow"]


def test_what_is_not_read_gets_a_notice(word):
    document = word(paragraph("Start.") + "<w:altChunk/>" + paragraph(mark("begin") + run("Lost")))
    assert [("embedded" in notice, "no end" in notice) for notice in document.notices] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "old Word file"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"PK\x03\x04 cut short", "damaged or is not a Word document"),
    ],
)
def test_other_files_under_this_name_are_explained(tmp_path, data, message):
    (tmp_path / "manual.docx").write_bytes(data)
    with pytest.raises(FileError, match=message):
        read_file(tmp_path / "manual.docx")


def test_damage_to_any_byte_gives_text_or_a_message(word):
    path = word(paragraph("Prime the pump.")).path
    data = path.read_bytes()
    outcomes = set()
    for position in range(len(data)):
        path.write_bytes(data[:position] + bytes([data[position] ^ 0xFF]) + data[position + 1 :])
        try:
            outcomes.update(texts(read_file(path)))
        except FileError:
            outcomes.add("refused")
    assert outcomes == {"Prime the pump.", "refused"}


def test_limits(word, monkeypatch):
    with pytest.raises(FileError, match="nested over 100"):
        word("<w:sdt>" * 200 + "</w:sdt>" * 200)
    monkeypatch.setattr(limits, "TAGS", 100)
    with pytest.raises(FileError, match="100 tags"):
        word("<w:p/>" * 200)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(FileError, match="1 MB when unpacked"):
        word(" " * 2 * limits.MEGABYTE)
