import pytest
from markup_files import index_entries, outline, read_files, styled, texts
from source_places import places, places_in_source, respelled

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def read_rst(folder, text):
    return read_files(folder, {"page.rst": text})


def test_structure_is_kept_and_markup_is_not(tmp_path):
    text = """\
:orphan:

.. _pumps:

=====
Pumps
=====

.. toctree::

   other

.. A comment.

Care
----

A **relief valve** [#]_ is a :term:`safety device <device>`; see :ref:`pumps`,
`the *site* <https://example.org>`_ and :py:func:`~pump.drain`::

    drain --all

- *Wait* :math:`t^2`

Seal
   A ring.

.. note:: Hot
   oil.

.. versionadded:: 2.0 The gauge.

.. figure:: pump.png
   :alt: A picture

   A pump.

.. list-table:: Parts
   :widths: 1 1

   * - Seal
     - Bolt

.. csv-table::
   :header: Size

   "4, or 5", mm

.. function:: drain(tank)

   Empties it.

.. code-block:: sh

   fill

.. [#] Also a safety valve.
"""
    document = read_rst(tmp_path, text)
    assert outline(document) == [
        "heading1: Pumps",
        "heading2: Care",
        "paragraph: A relief valve is a safety device; see pumps, the *site* and pump.drain:",
        "code: drain --all",
        "list item: Wait t^2",
        "list item: Seal",
        "list item: A ring.",
        "note: Hot oil.",
        "note: The gauge.",
        "caption: A pump.",
        "caption: Parts",
        "cell: Seal",
        "cell: Bolt",
        "cell: Size",
        "cell: 4, or 5",
        "cell: mm",
        "code: drain(tank)",
        "paragraph: Empties it.",
        "code: fill",
        "note: Also a safety valve.",
    ]
    assert {
        "bold: relief valve",
        "address: pumps",
        "code: pump.drain",
        "italic: Wait",
        "maths: t^2",
    } <= set(styled(document))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_word_maps_back(tmp_path, line_end):
    text = """\
Café valve
==========

naïve 😀 *valve* \\*valve\t``valve`` `valve <x>`__ |maker|
valve_ :guilabel:`valve`

-\tvalve
\tvalve\tvalve

+-------+---------+
| valve | é valve |
| valve | valve   |
+-------+---------+
| valve | - valve |
+-------+---------+

=====  =====
valve  valve
valve  valve
=====  =====

.. note:: valve

   | valve
   | valve

   ::

      valve

>>> valve

--valve  The valve.

.. |maker| replace:: Ångström
"""
    document = read_rst(tmp_path, text.replace("\n", line_end))
    assert respelled(document) == [("*valve", "\\*valve"), ("Ångström", "|maker|")]
    assert places(document, "valve") == places_in_source(text, "valve")


def test_a_very_long_paragraph_keeps_its_emphasis(tmp_path):
    document = read_rst(tmp_path, "Open the *relief valve* now. " * 500)
    assert styled(document) == ["italic: relief valve"] * 500


def test_glossary_terms_that_share_a_definition_stay_apart(tmp_path):
    text = ".. glossary::\n   :sorted:\n\n   fan\n   blower\n      Moves air.\n"
    assert texts(read_rst(tmp_path, text)) == ["fan", "blower", "Moves air."]


def test_index_entries_go_to_the_text_that_follows(tmp_path):
    text = """\
Before.

.. index:: pump, ! seal
   single: valve; relief
   pair: oil; filter
   see: tap; valve

The :index:`gauge` and :index:`dial <seealso: dial; gauge>`.
"""
    document = read_rst(tmp_path, text)
    assert texts(document) == ["Before.", "The gauge and dial."]
    assert document.blocks[0].index_marks == ()
    assert index_entries(document) == [
        (("pump",), None, None),
        (("seal",), None, None),
        (("valve", "relief"), None, None),
        (("oil", "filter"), None, None),
        (("filter", "oil"), None, None),
        (("tap",), "valve", None),
        (("gauge",), None, None),
        (("dial",), None, "gauge"),
    ]


def test_includes_are_followed_only_inside_the_folder(tmp_path):
    (tmp_path / "outside.txt").write_text("Private.")
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "link.txt").symlink_to(tmp_path / "outside.txt")
    files = {
        "index.rst": "|name| |reg| |version|\n\n.. include:: parts/a.rst\n   :start-after: START\n"
        ".. include:: ../outside.txt\n.. include:: link.txt\n.. include:: gone.rst\n"
        ".. raw:: html\n   :file: ../outside.txt\n",
        "parts/a.rst": "Skipped. START\n\nThe valve.\n\n.. |name| replace:: *FlowKit*\n",
    }
    document = read_files(tmp_path / "book", files)
    assert texts(document) == ["FlowKit ® version", "The valve."]
    assert (document.place(1, 0).path.name, document.place(1, 0).line) == ("a.rst", 3)
    assert document.notices == (
        "index.rst includes ../outside.txt, which is outside the opened folder and was not read.",
        "index.rst includes link.txt, which is outside the opened folder and was not read.",
        "index.rst includes gone.rst, which does not exist and was not read.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "+------+\n| Kept | x\n+---+\n",
        "===  ===\nKept here  b\n===  ===\n",
        "=====\nKept\n-----\n",
        "- a\n\n  Kept\n  ====\n",
        "Aaaa\n====\n\nBbbb\n----\n\nCccc\n====\n\nKept\n~~~~\n",
        ".. made-up:: x\n   :y: z\n\n   Kept\n",
        "An *open :x:`Kept",
    ],
)
def test_faulty_markup_loses_no_prose(tmp_path, text):
    assert "Kept" in " ".join(texts(read_rst(tmp_path, text)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".. include:: page.rst\n", "circle"),
        ("|a|\n\n.. |a| replace:: x |a|\n", "nested"),
        ("- " * (limits.NESTING + 1) + "Deep.", "nested"),
    ],
)
def test_endless_input_is_refused(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read_rst(tmp_path, text)
