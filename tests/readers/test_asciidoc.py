import pytest
from markup_files import index_entries, outline, read_files, styled, texts
from source_places import places, places_in_source, respelled

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def read_asciidoc(folder, text):
    return read_files(folder, {"page.adoc": text})


def test_structure_is_kept_and_markup_is_not(tmp_path):
    text = """\
= Pumps
Pump Works <docs@example.org>
:toc:
:product: Flow \\
  Kit

// A comment.
[[care]]
== Care

A *relief valve*footnote:[Also a _safety_ valve.] in {product} is a +
https://example.org[safety device^]; see <<care,Care>>. image:a.png[A picture]

////
Hidden.
////

.Steps
. Drain `tank`
  slowly
** [x] Wait stem:[t^2]
+
[source,sh]
----
include::drain.sh[]
drain --all
----

Seal:: A ring.

WARNING: Hot oil.

[TIP]
====
Reuse it.
====

image::pump.png[A pump]

 literal text

Older heading
~~~~~~~~~~~~~
"""
    document = read_asciidoc(tmp_path, text)
    assert outline(document) == [
        "heading1: Pumps",
        "heading2: Care",
        "paragraph: A relief valve in Flow Kit is a safety device; see Care.",
        "note: Also a safety valve.",
        "caption: Steps",
        "list item: Drain tank slowly",
        "list item: Wait t^2",
        "code: drain --all",
        "list item: Seal",
        "list item: A ring.",
        "note: Hot oil.",
        "note: Reuse it.",
        "code:  literal text",
        "heading3: Older heading",
    ]
    assert styled(document) == [
        "bold: relief valve",
        "italic: safety",
        "code: tank",
        "maths: t^2",
        "bold: Seal",
    ]


def test_tables(tmp_path):
    text = """\
[cols="1,1"]
|===
|Part |Size

2+^|Seal \\| ring
a|* Bolt
* Nut
|4
mm
|===

,===
"4, or 5",mm
,===
"""
    cells = ["Part", "Size", "Seal | ring", "Bolt", "Nut", "4 mm", "4, or 5", "mm"]
    assert outline(read_asciidoc(tmp_path, text)) == [f"cell: {cell}" for cell in cells]


@pytest.mark.parametrize(
    "text", ["Use C++ or C++ with a_b_c, 3 * 4 * 5 and std::vector.", "Ticket #4 or #5 [sic]."]
)
def test_what_only_looks_like_markup_stays(tmp_path, text):
    assert texts(read_asciidoc(tmp_path, text)) == [text]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_word_maps_back(tmp_path, line_end):
    text = """\
:maker: Ångström

== Café 🔧 valve

naïve 😀 *_valve_ valve
valve*\t`+valve+` {maker} R&amp;D link:x[valve] ((valve))footnote:[valve]

* valve
valve:: valve

|===
|valve |é valve
a|valve
valve
|===
"""
    document = read_asciidoc(tmp_path, text.replace("\n", line_end))
    assert respelled(document) == [("Ångström", "{maker}"), ("R&D", "R&amp;D")]
    assert places(document, "valve") == places_in_source(text, "valve")


def test_index_entries(tmp_path):
    text = (
        '(((valve, "relief, safety")))\n\nThe ((_gauge_)) and indexterm2:[dial].'
        "indexterm:[pump,oil] (((tap >> valve)))(((seal &> gasket)))"
    )
    document = read_asciidoc(tmp_path, text)
    assert texts(document) == ["The gauge and dial."]
    assert index_entries(document) == [
        (("valve", "relief, safety"), None, None),
        (("gauge",), None, None),
        (("dial",), None, None),
        (("pump", "oil"), None, None),
        (("tap",), "valve", None),
        (("seal",), None, "gasket"),
    ]


def test_every_edition_is_read_but_attributes_follow_their_conditions(tmp_path):
    text = ":name: A\nifndef::name[:name: B]\n\nifdef::web[]\nOnline {name}.\nendif::[]\n"
    assert texts(read_asciidoc(tmp_path, text)) == ["Online A."]


def test_includes(tmp_path):
    files = {
        "book.adoc": ":dir: parts\n\ninclude::{dir}/a.adoc[leveloffset=+1]\n\n"
        "include::parts/b.adoc[tag=kept]\n\ninclude::parts/b.adoc[lines=1]\n\n"
        "include::https://example.org/c.adoc[]\n",
        "parts/a.adoc": "= Valves\n",
        "parts/b.adoc": "First.\n// tag::kept[]\nTagged.\n// end::kept[]\nLast.\n",
    }
    document = read_files(tmp_path, files)
    assert outline(document) == ["heading2: Valves", "paragraph: Tagged.", "paragraph: First."]
    assert (document.place(1, 0).path.name, document.place(1, 0).line) == ("b.adoc", 3)
    assert "outside the opened folder" in document.notices[0]


@pytest.mark.parametrize("line", ["3 valves are fitted", "* Safety", "Read This."])
def test_prose_right_under_the_title_is_not_taken_for_a_byline(tmp_path, line):
    assert texts(read_asciidoc(tmp_path, f"= Pumps\n{line}")) == ["Pumps", line.lstrip("* ")]


def test_a_block_left_open_is_reported(tmp_path):
    document = read_asciidoc(tmp_path, "Seen.\n\n////\nUnseen.\n")
    assert document.notices == ("page.adoc never closes a block that starts with ////.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("include::page.adoc[]", "circle"),
        ("====\n****\n" * limits.NESTING, "nested"),
        ("".join(f":a{n}: {{a{n + 1}}}{{a{n + 1}}}\n" for n in range(40)) + "\n{a0}", "limit"),
    ],
    ids=["cycle", "nesting", "doubling"],
)
def test_endless_input_is_refused(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(FileError, match=message):
        read_asciidoc(tmp_path, text)


def test_the_number_and_depth_of_includes_are_limited(tmp_path, monkeypatch):
    chain = {f"{n}.adoc": f"include::{n + 1}.adoc[]" for n in range(limits.INCLUDE_DEPTH + 2)}
    with pytest.raises(FileError, match="includes over 30 deep"):
        read_files(tmp_path, chain)
    monkeypatch.setattr(limits, "INCLUDES", 5)
    with pytest.raises(FileError, match="over 5 includes"):
        read_files(tmp_path, {"a.adoc": "include::b.adoc[]\n" * 6, "b.adoc": "Text."})
