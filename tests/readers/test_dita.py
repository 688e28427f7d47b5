import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    index_entries,
    outline,
    read_files,
    styled,
    texts,
)

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def topic(title, body=""):
    return f'<topic id="t"><title>{title}</title><body>{body}</body></topic>'


def keyword(key, text):
    keywords = f"<keywords><keyword>{text}</keyword></keywords>"
    return f'<keydef keys="{key}"><topicmeta>{keywords}</topicmeta></keydef>'


def test_a_map_gives_order_and_depth(tmp_path):
    document = read_files(
        tmp_path,
        {
            "guide.ditamap": """<map><title>Guide</title><keydef keys="b" href="b.dita"/>
                <topicref href="a.dita"><mapref href="sub/more.ditamap"/></topicref>
                <topicgroup processing-role="resource-only"><topicref href="store.dita"/>
                </topicgroup><topicref href="a.dita"/>
                <reltable><topicref href="related.dita"/></reltable></map>""",
            "sub/more.ditamap": """<map><title>More</title><topichead navtitle="Care">
                <topicref keyref="b"/></topichead></map>""",
            "a.dita": topic("Pumps", "<section><title>Parts</title></section>"),
            "b.dita": topic("Oiling"),
            "store.dita": topic("Store"),
        },
    )
    assert outline(document) == [
        "heading1: Guide",
        "heading2: Pumps",
        "heading3: Parts",
        "heading3: Care",
        "heading4: Oiling",
    ]
    assert {part.path.name for part in document.parts} == {
        "guide.ditamap",
        "more.ditamap",
        "a.dita",
        "b.dita",
        "store.dita",
    }
    assert document.notices == ()
    assert_words_map_back(document)


def test_reused_text_maps_back_to_where_it_is_written(tmp_path):
    document = read_files(
        tmp_path,
        {
            "guide.ditamap": f"""<map><mapref href="keys.ditamap"/>{keyword("name", "FlöwKit")}
                {keyword("name", "Second")}<topicref href="a.dita"/></map>""",
            "keys.ditamap": f'<map>{keyword("name", "Sub")}<keydef keys="s" href="s.dita"/></map>',
            "a.dita": topic(
                '<keyword keyref="name"/>',
                f"""<p>{AWKWARD} <ph conkeyref="s/part"/> <ph conref="#./here"/></p>
                <p><ph id="here">near</ph></p>
                <ol><li conref="s.dita#t/one" conrefend="s.dita#t/two"/></ol>""",
            ),
            "s.dita": topic(
                "Store",
                """<p>🔧\r\n<ph id="part"><ph keyref="name"/> rotor</ph></p>
                <ol><li id="one">One</li><li>Half</li><li id="two">Two</li>
                <li>Three</li></ol>""",
            ),
        },
    )
    assert texts(document) == [
        "FlöwKit",
        f"{AWKWARD_AS_READ} FlöwKit rotor near",
        "near",
        "One",
        "Half",
        "Two",
    ]
    assert_words_map_back(document)
    place = document.place(1, document.blocks[1].text.index("rotor"))
    assert (place.path.name, place.line) == ("s.dita", 2)


def test_an_abbreviation_is_spelled_out_at_its_first_use(tmp_path):
    document = read_files(
        tmp_path,
        {
            "guide.ditamap": '<map><keydef keys="v" href="v.dita"/><topicref href="a.dita"/></map>',
            "a.dita": topic(
                '<abbreviated-form keyref="v"/>, <abbreviated-form keyref="v"/>, <term keyref="v"/>'
            ),
            "v.dita": """<glossentry id="v"><glossterm>relief valve</glossterm><glossBody>
                <glossSurfaceForm>relief valve (RV)</glossSurfaceForm>
                <glossAlt><glossAcronym>RV</glossAcronym></glossAlt></glossBody></glossentry>""",
        },
    )
    assert texts(document) == ["relief valve (RV), RV, relief valve"]


def test_structure_and_index_entries(tmp_path):
    task = """<task id="t"><title>Priming</title><prolog><author>Team</author><metadata><keywords>
          <indexterm>pump<indexterm>priming</indexterm><indexterm>oiling</indexterm></indexterm>
        </keywords></metadata></prolog><taskbody><steps><step><cmd>Choose <menucascade>
          <uicontrol>Pump</uicontrol><uicontrol>Start</uicontrol></menucascade><fn>Or not.</fn
          >.</cmd>
          <info>Run <cmdname>go</cmdname><draft-comment>Why?</draft-comment></info></step></steps>
        <result><note>Hot.<indexterm>PRV<index-see>valve</index-see></indexterm></note>
          <fig><title>A <term>rotor</term></title><image><alt>Photo</alt></image></fig>
          <simpletable><strow><stentry>Flow</stentry></strow></simpletable>
          <log class="+ topic/pre pr-d/codeblock x/log ">a  b</log></result></taskbody>
        <related-links><link><linktext>More</linktext></link></related-links></task>"""
    document = read_files(tmp_path, {"a.dita": task})
    assert outline(document) == [
        "heading1: Priming",
        "list item: Choose Pump > Start.",
        "note: Or not.",
        "list item: Run go",
        "note: Hot.",
        "caption: A rotor",
        "cell: Flow",
        "code: a  b",
    ]
    assert styled(document) == ["bold: Pump", "bold: Start", "code: go", "italic: rotor"]
    assert index_entries(document) == [
        (("pump", "priming"), None, None),
        (("pump", "oiling"), None, None),
        (("PRV",), "valve", None),
    ]


def test_what_cannot_be_followed_gets_a_notice(tmp_path):
    (tmp_path / "secret.dita").write_text(topic("Secret"))
    names = ["../secret.dita", "gone.dita", "broken.dita", "notes.pdf", "a.dita"]
    references = "".join(f'<topicref href="{name}"/>' for name in names)
    document = read_files(
        tmp_path / "docs",
        {
            "guide.ditamap": f"<map>{references}</map>",
            "broken.dita": "<topic><title></topic>",
            "a.dita": topic('Use <ph keyref="unknown"/> <ph conref="#t/lost">this</ph>'),
        },
    )
    assert texts(document) == ["Use … this"]
    causes = ["outside", "does not exist", "not well-formed", "notes.pdf", "key unknown", "lost"]
    assert all(cause in notice for cause, notice in zip(causes, document.notices, strict=True))


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.dita": topic(
                "T", '<p id="a"><ph conref="#t/b"/></p><p id="b"><ph conref="#t/a"/></p>'
            )
        },
        {
            "a.ditamap": '<map><mapref href="b.ditamap"/></map>',
            "b.ditamap": '<map><mapref href="a.ditamap"/></map>',
        },
    ],
)
def test_circles_are_refused(tmp_path, files):
    with pytest.raises(FileError, match="circle"):
        read_files(tmp_path, files)


def test_conrefs_that_multiply_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    levels = "".join(
        f'<p id="p{n}">' + f'<ph conref="#t/p{n + 1}"/>' * 9 + "</p>" for n in range(12)
    )
    with pytest.raises(FileError, match="limit of 1 MB"):
        read_files(tmp_path, {"a.dita": topic("T", levels + '<p id="p12">ha</p>')})


def test_a_menu_path_is_parted_from_a_word_but_not_from_punctuation(tmp_path):
    menu = "<menucascade> <uicontrol>Start</uicontrol><uicontrol>Tools</uicontrol> </menucascade>"
    body = f"<p>Click {menu}<term>Logger</term>, not {menu}.</p>"
    document = read_files(tmp_path, {"a.dita": topic("Menus", body)})
    assert texts(document)[1] == "Click Start > Tools Logger, not Start > Tools."
