import pytest
from markup_files import (
    AWKWARD,
    AWKWARD_AS_READ,
    assert_words_map_back,
    outline,
    read_zip,
    texts,
)

from termdesk.domain.errors import FileError


@pytest.fixture
def book(tmp_path):
    def write_and_read(pages, guide="", others=None):
        """The manifest and the archive list the pages backwards, and only the spine in order."""
        names = list(pages)
        items = "".join(
            f'<item id="{name}" href="text/{name.replace(" ", "%20")}.xhtml" properties="{name}"/>'
            for name in reversed(names)
        )
        spine = "".join(f'<itemref idref="{name}"/>' for name in names)
        members = {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": f"<package>{items}<spine>{spine}</spine>{guide}</package>",
        } | {
            f"OPS/text/{name}.xhtml": f"<html><title/><body>{pages[name]}</body></html>"
            for name in reversed(names)
            if pages[name]
        }
        return read_zip(tmp_path / "book.epub", members | (others or {}))

    return write_and_read


def test_chapters_come_in_spine_order_and_map_back(book):
    document = book(
        {"part one": f"<h1>Pumps</h1><p>{AWKWARD}</p>", "index": "<p>Two&nbsp;fans</p>"}
    )
    assert outline(document) == [
        "heading1: Pumps",
        f"paragraph: {AWKWARD_AS_READ}",
        "paragraph: Two fans",
    ]
    assert_words_map_back(document)


def test_the_pages_around_the_chapters_are_left_out(book):
    document = book(
        {
            "cover": "<p>A book</p>",
            "a": "<p>All rights reserved</p>",
            "b": "<p>By someone</p>",
            "nav": '<h1>Guide</h1><nav><a epub:type="titlepage" href="b.xhtml">Title</a></nav>',
            "valve-cover": """<p>Prose<a epub:type="noteref">1</a><span
                epub:type="pagebreak">7</span>.</p>
                <aside epub:type="footnote"><p>A note.</p></aside>""",
            "d": '<section epub:type="index"><p>pump, 4</p></section>',
            "e": "<h1>Index</h1><h2>P</h2><p>pump, 4</p>",
        },
        guide='<guide><reference type="copyright-page" href="text/a.xhtml"/></guide>',
    )
    assert outline(document) == ["paragraph: Prose.", "note: A note."]


def test_a_missing_chapter_gets_a_notice(book):
    document = book({"one": "<p>Prose.</p>", "two": ""})
    assert document.notices == ("book.epub lists OPS/text/two.xhtml, which it does not hold.",)


def test_copy_protection_is_named_but_hidden_fonts_are_no_obstacle(book):
    def encrypting(name):
        listing = f'<encryption><CipherReference URI="{name}"/></encryption>'
        return book({"one": "<p>Prose.</p>"}, others={"META-INF/encryption.xml": listing})

    assert texts(encrypting("OPS/font.otf")) == ["Prose."]
    with pytest.raises(FileError, match="copy-protected"):
        encrypting("OPS/text/one.xhtml")
