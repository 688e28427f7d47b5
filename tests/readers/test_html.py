import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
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


@pytest.fixture
def page(tmp_path):
    return lambda html, **others: read_files(tmp_path, {"page.html": html} | others)


def test_every_word_maps_back(page):
    document = page(
        f"\ufeff<h1>É</h1>\r\n<p>{AWKWARD}\r\n<b>ex</b>changer &eacute;t&eacute; AT&T 1 < 2"
    )
    assert texts(document) == ["É", f"{AWKWARD_AS_READ} exchanger été AT&T 1 < 2"]
    assert_words_map_back(document)
    place = document.place(1, document.blocks[1].text.index("changer"))
    assert (place.line, place.column) == (4, 10)


def test_structure_survives_unclosed_tags(page):
    document = page("""<HTML><head><title>Site</title><style>p {}</style>
        <H2>Pumps</H3><p>An <dfn>impeller</dfn> obeys <code>prime</code>.<p><b>Bold<p>One<br>two
        <ul><li>Outer<ul><li>Inner</ul><li><p>Last</ul>
        <table><caption>Flows<tr><th>Rate<td>Slow<tr><td>Fast</table>
        <pre>\na  b\nc</pre><script>if (a < b) {}</script><!-- draft -->
        <p hidden>Hidden</p>After""")
    assert outline(document) == [
        "heading2: Pumps",
        "paragraph: An impeller obeys prime.",
        "paragraph: Bold",
        "paragraph: One two",
        "list item: Outer",
        "list item: Inner",
        "list item: Last",
        "caption: Flows",
        "cell: Rate",
        "cell: Slow",
        "cell: Fast",
        "code: a  b\nc",
        "paragraph: After",
    ]
    assert styled(document) == ["italic: impeller", "code: prime", "bold: Bold"]


def test_sphinx_output(page):
    document = page(r"""<div class="sphinxsidebar">Contents</div><p>Theme toggle</p>
        <div class="body" role="main"><h1>Pumps<a class="headerlink" href="#p">¶</a></h1>
        <div class="toctree-wrapper"><p>Next chapter</p></div>
        <p>Flow <span class="math notranslate">\(q\)</span><a class="footnote-reference">1</a>.</p>
        <div class="math">\[q = 2\]</div><div class="admonition warning"><p>Hot.</p></div>
        <dl><dt class="sig sig-object">prime(pump)</dt><dd>Fills it.</dd></dl></div>""")
    assert outline(document) == [
        "heading1: Pumps",
        r"paragraph: Flow \(q\).",
        r"code: \[q = 2\]",
        "note: Hot.",
        "code: prime(pump)",
        "list item: Fills it.",
    ]
    assert r"maths: \(q\)" in styled(document)


def test_flare_output(page):
    document = page("""<div class="title-bar">Account</div><div id="mc-main-content">
        <div class="MCBreadcrumbsBox_0 breadcrumbs">You are here</div>
        <p>The <a class="MCTextPopup">PRV<span class="MCTextPopupBody">A valve.</span></a>
        opens.</p><div class="MCDropDownBody" style="display: none"><p>Details.</p></div></div>""")
    assert outline(document) == [
        "paragraph: The PRV opens.",
        "note: A valve.",
        "paragraph: Details.",
    ]


def test_flare_topic_with_a_snippet_keywords_and_a_variable(page):
    document = page(
        """<p><MadCap:keyword term="valve:relief;pump"/>Open <MadCap:snippetText src="a.flsnp"/> in
        <MadCap:variable name="General.Product"/>.</p><MadCap:snippetBlock src="../b.flsnp"/>""",
        **{"a.flsnp": "<html><body><p>the valve</p></body></html>"},
    )
    assert texts(document) == ["Open the valve in …."]
    assert index_entries(document) == [(("valve", "relief"), None, None), (("pump",), None, None)]
    assert "General.Product" in document.notices[0]
    assert "outside the opened folder" in document.notices[1]


def test_navigation_is_known_without_a_main_element(page):
    links = "".join(f'<li><a href="{n}.html">Page {n}</a> |' for n in range(3))
    pager = '<p>Next: <a href="fans.html" rel="next">Fans</a></p>'
    rest = "<nav>Up</nav><p>Prose.<footer>Legal"
    document = page(
        f"<header>Site</header><ul>{links}</ul>{pager}<h2>Pumps<a href=#p>#</a></h2>{rest}"
    )
    assert texts(document) == ["Pumps", "Prose."]


def test_inline_styles_give_emphasis(page):
    document = page('<p><b style="font-weight:normal">An <span style="font-style: italic">impeller')
    assert styled(document) == ["italic: impeller"]


def test_a_comment_with_no_end_gets_a_notice(page):
    document = page("<p>Prose.\n<!-- <p>Lost")
    assert texts(document) == ["Prose."]
    assert "no end at line 2" in document.notices[0]


def test_nesting_is_limited_but_unclosed_tags_are_not(page):
    assert len(page("<p><font>Word" * 300 + "<li><a name=x>Word" * 300).blocks) == 600
    with pytest.raises(FileError, match="nested over 100"):
        page("<div>" * 101)


SCRAPS = ["<p>", "</p>", "<b>", "<td>", "<li>", "<", ">", "<![", "<!--", "-->", "\r\n", "\r", " "]
SCRAPS += ["é", "🔧", "valve", "&amp; ", "&#233;", "<![CDATA[x]]>", "<pre>", "</table>"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25))
def test_any_jumble_maps_back_or_gets_a_message(tmp_path_factory, scraps):
    try:
        document = read_files(
            tmp_path_factory.getbasetemp(), {"jumble.html": "A" + "".join(scraps)}
        )
    except FileError as error:
        assert "broken markup" in str(error)
    else:
        assert_words_map_back(document)
