import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    outline,
    read_files,
    styled,
    texts,
)

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def book(content, entities=""):
    dtd = 'PUBLIC "-//OASIS//DTD DocBook XML V4.5//EN" "docbookx.dtd"'
    return f"<!DOCTYPE book {dtd} [{entities}]>\r\n<book>{content}</book>"


def test_every_word_maps_back_across_files(tmp_path):
    document = read_files(
        tmp_path,
        {
            "book.dbk": "\ufeff"
            + book(
                f"<para>{AWKWARD} a&mdash;b <![CDATA[x & y]]></para>"
                '&one;<xi:include href="sub/two.xml"/>',
                '<!ENTITY one SYSTEM "one.xml">',
            ),
            "one.xml": f'<?xml encoding="UTF-8"?>\r\n<para>{AWKWARD}</para><para>Twö</para>',
            "sub/two.xml": '<para>é <xi:include href="three.txt" parse="text"/></para>',
            "sub/three.txt": "Thrée\r\n",
        },
    )
    assert texts(document) == [f"{AWKWARD_AS_READ} a—b x & y", AWKWARD_AS_READ, "Twö", "é Thrée"]
    assert_words_map_back(document)
    assert document.place(2, 0).path.name == "one.xml"
    assert document.notices == ()


def test_an_entity_maps_to_its_reference_as_a_whole(tmp_path):
    source = book(
        "<para>Use &name; &bold;.</para>",
        """<!ENTITY % gone SYSTEM "gone.ent">%gone;<!ENTITY % names SYSTEM "names.ent">%names;
        <!ENTITY bold "<emphasis role='bold'>now</emphasis>">""",
    )
    document = read_files(tmp_path, {"book.dbk": source, "names.ent": '<!ENTITY name "Flower">'})
    assert texts(document) == ["Use Flower now."]
    assert styled(document) == ["bold: now"]
    pieces = document.blocks[0].source(4, 8)
    assert {source[piece.source_start : piece.source_end] for piece in pieces} == {"&name;"}


def test_structure_and_index_entries(tmp_path):
    content = """<info><title>Guide</title><author><surname>Team</surname></author></info><toc/>
        <chapter><title>Pumps</title>
          <indexterm><primary>pump</primary><secondary>oiling</secondary><seealso>fan</seealso></indexterm>
          <para>An <firstterm>impeller</firstterm><footnote><para>A rotor.</para></footnote> obeys
            <command>go</command><remark>Check</remark>: <screen>go  now</screen> at
            <inlineequation><mathphrase>x=2</mathphrase></inlineequation>.</para>
          <section><title>Care</title><itemizedlist><listitem><para>Oil</para></listitem></itemizedlist>
            <table><title>Flows</title><tgroup><row><entry>Slow</entry></row></tgroup></table>
            <warning><para>Hot.</para></warning>
            <equation><mathphrase>y=3</mathphrase></equation></section></chapter>
        <glossary><glossentry><glossterm>vane</glossterm><glossdef><para>A blade.</para></glossdef>
        </glossentry></glossary>"""
    document = read_files(tmp_path, {"book.dbk": book(content)})
    assert outline(document) == [
        "heading1: Guide",
        "heading2: Pumps",
        "paragraph: An impeller obeys go:",
        "note: A rotor.",
        "code: go  now",
        "paragraph: at x=2.",
        "heading3: Care",
        "list item: Oil",
        "caption: Flows",
        "cell: Slow",
        "note: Hot.",
        "code: y=3",
        "list item: vane",
        "paragraph: A blade.",
    ]
    assert styled(document) == ["italic: impeller", "code: go", "maths: x=2", "bold: vane"]
    assert document.blocks[2].index_marks == ((0, ("pump", "oiling"), None, "fan"),)


def test_part_of_a_file_can_be_included(tmp_path):
    document = read_files(
        tmp_path,
        {
            "book.dbk": book(
                '<xi:include href="a.xml" xpointer="b"/><xi:include href="a.xml" xpointer="c"/>'
            ),
            "a.xml": '<section><para>No</para><para xml:id="b">Yes</para></section>',
        },
    )
    assert texts(document) == ["Yes"]
    assert document.notices == ("book.dbk includes c from a.xml, which was not found.",)


def test_nothing_outside_the_folder_is_read(tmp_path):
    (tmp_path / "secret.xml").write_text("<para>Secret</para>")
    source = book(
        """&secret;&unknown;<xi:include href="link.xml">
        <xi:fallback><para>Instead</para></xi:fallback></xi:include>""",
        '<!ENTITY secret SYSTEM "../secret.xml">',
    )
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "link.xml").symlink_to(tmp_path / "secret.xml")
    document = read_files(tmp_path / "docs", {"book.dbk": source})
    assert texts(document) == ["Instead"]
    assert ["outside the opened folder" in notice for notice in document.notices] == [
        True,
        False,
        True,
    ]


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 9}">' for n in range(12)) + '<!ENTITY e12 "ha">'
INCLUDES = {f"{n}.xml": book(f'<xi:include href="{n + 1}.xml"/>' * 9) for n in range(12)}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.dbk": book("&e0;", LAUGHS)}, "limit of 1 MB"),
        (INCLUDES, "limit of 1 MB"),
        ({"a.dbk": book('<xi:include href="a.dbk"/>')}, "circle"),
        ({"a.dbk": book("&a;", '<!ENTITY a SYSTEM "a.dbk">')}, "circle"),
        ({"a.dbk": book("<section>" * 101)}, "nested over 100"),
        ({"a.dbk": book("<para>")}, r"not well-formed XML at line 2 \(mismatched tag\)"),
    ],
)
def test_refusals(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(FileError, match=message):
        read_files(tmp_path, files)
