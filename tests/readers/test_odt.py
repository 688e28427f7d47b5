import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    index_entries,
    outline,
    read_zip,
    styled,
    texts,
)

from termdesk.domain.errors import FileError


@pytest.fixture
def writer(tmp_path):
    def write_and_read(body, styles="", automatic="", manifest=""):
        content = f"<office:automatic-styles>{automatic}</office:automatic-styles>"
        content += f"<office:body><office:text>{body}</office:text></office:body>"
        sheet = f"<office:styles>{styles}</office:styles>"
        members = {
            "content.xml": f"<office:document-content>{content}</office:document-content>",
            "styles.xml": f"<office:document-styles>{sheet}</office:document-styles>",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
        }
        return read_zip(tmp_path / "manual.odt", members)

    return write_and_read


def style(name, family, parent="", lettering=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:text-properties {lettering}/></style:style>'
    )


def test_every_word_maps_back_to_its_member(writer):
    document = writer(f"<text:p>{AWKWARD}<text:s/>ex<text:span>changer</text:span></text:p>")
    assert texts(document) == [f"{AWKWARD_AS_READ} exchanger"]
    assert_words_map_back(document)


def test_tracked_changes_are_read_as_accepted(writer):
    document = writer("""
        <text:tracked-changes>
          <text:changed-region text:id="a">
            <text:deletion><text:p>safety</text:p></text:deletion></text:changed-region>
          <text:changed-region text:id="b"><text:insertion/></text:changed-region>
          <text:changed-region text:id="c"><text:deletion/></text:changed-region>
        </text:tracked-changes>
        <text:p>Check the <text:change text:change-id="a"/><text:change-start text:change-id="b"
          />relief<text:change-end text:change-id="b"/> <text:change-start text:change-id="c"
          />cock.</text:p>
        <text:p>Shut the <text:change-end text:change-id="c"/>valve.</text:p>""")
    assert texts(document) == ["Check the relief valve."]


def test_structure(writer):
    document = writer("""
        <text:table-of-content><text:p>Pumps 1</text:p></text:table-of-content>
        <text:list><text:list-item><text:h text:outline-level="2">Pumps</text:h></text:list-item>
          <text:list-item><text:p>Prime it</text:p></text:list-item></text:list>
        <text:p>The pump<text:note><text:note-citation>1</text:note-citation><text:note-body>
          <text:p>Or fan.</text:p></text:note-body></text:note><office:annotation><text:p
          >Really?</text:p></office:annotation><draw:frame><draw:text-box><text:p>Boxed.</text:p>
          </draw:text-box><svg:title>A box</svg:title></draw:frame><text:tab/>runs.</text:p>
        <text:section text:display="none"><text:p>Hidden.</text:p></text:section>
        <table:table><table:table-row><table:table-cell><text:p>Flow</text:p></table:table-cell>
          </table:table-row></table:table>""")
    assert outline(document) == [
        "heading2: Pumps",
        "list item: Prime it",
        "paragraph: The pump runs.",
        "note: Or fan.",
        "paragraph: Boxed.",
        "cell: Flow",
    ]


def test_styles_are_inherited(writer):
    document = writer(
        """<text:p text:style-name="P1">Priming</text:p>
        <text:p>An <text:span text:style-name="T1">impeller</text:span> obeys <text:span
          text:style-name="T2">prime</text:span><text:span
          text:style-name="T3">!</text:span></text:p>
        <text:p text:style-name="P2">if<text:s text:c="2"/>dry<text:line-break/>stop</text:p>""",
        styles=style("Emphasis", "text", lettering='fo:font-style="italic"')
        + style("Preformatted_20_Text", "paragraph"),
        automatic=style("P1", "paragraph", lettering='fo:font-weight="bold"')
        + style("P2", "paragraph", "Preformatted_20_Text")
        + style("T1", "text", "Emphasis")
        + style("T2", "text", lettering='style:font-name="Liberation Mono"')
        + style("T3", "text", lettering='text:display="none"'),
    )
    assert outline(document) == [
        "heading1: Priming",
        "paragraph: An impeller obeys prime",
        "code: if  dry\nstop",
    ]
    assert styled(document) == ["italic: impeller", "code: prime"]


def test_index_entries(writer):
    document = writer("""<text:p><text:alphabetical-index-mark text:string-value="relief"
        text:key1="valve"/>The <text:alphabetical-index-mark-start text:id="m"/>heat
        <text:span>pump</text:span><text:alphabetical-index-mark-end text:id="m"/>.</text:p>""")
    assert index_entries(document) == [
        (("valve", "relief"), None, None),
        (("heat pump",), None, None),
    ]


def test_a_password_is_named_as_the_cause(writer):
    with pytest.raises(FileError, match="password"):
        writer(
            "", manifest="<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
        )
