import pytest
from markup_files import outline, read_files, styled, texts
from source_places import places, places_in_source, respelled

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def read_markdown(folder, text, name="page.md"):
    return read_files(folder, {name: text})


def test_structure_is_kept_and_markup_is_not(tmp_path):
    text = """\
---
title: Hidden
---
# Pumps {#pumps}

[TOC]

- [Care](#care)

Care
----
====

A **relief valve**[^1] is a [_safety_ device][link]. ![A picture](valve.png)
<!-- A comment. -->

- [x] Drain `tank-1`

Seal
: A ring.

```sh
drain --all
```

$$
p = F / A
$$

[^1]: Also a safety valve.

[link]: https://example.org/valves
"""
    document = read_markdown(tmp_path, text)
    assert outline(document) == [
        "heading1: Pumps",
        "heading2: Care",
        "paragraph: A relief valve is a safety device.",
        "list item: Drain tank-1",
        "list item: Seal",
        "list item: A ring.",
        "code: drain --all",
        "code: p = F / A",
        "note: Also a safety valve.",
    ]
    assert styled(document) == [
        "bold: relief valve",
        "italic: safety",
        "code: tank-1",
        "bold: Seal",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_word_maps_back(tmp_path, line_end):
    text = """\
---
a: b
---
# Café 🔧 valve #

> naïve 😀 ***valve** valve*\t[valve](x "y") **valve***
> - R&amp;D \\*valve &#233;talon
>\tvalve `` `valve` `` ` valve `<b>valve</b>\\
lazy valve <https://example.org/valve>

| valve | é valve |
|---|---|
| valve \\| valve | valve | valve |

1.\tvalve

\t\tvalve()

<div>
  🔧 valve
</div>
"""
    document = read_markdown(tmp_path, text.replace("\n", line_end))
    assert respelled(document) == [
        ("R&D", "R&amp;D"),
        ("*valve", "\\*valve"),
        ("étalon", "&#233;talon"),
        ("|", "\\|"),
    ]
    assert places(document, "valve") == places_in_source(text, "valve")


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $10 a unit.",
        "From $5-$10, or US$7 and C$8.",
        "Pay $5 for each valve ($) today.",
        "Set $HOME/$USER now.",
        "Here $arg1 is the heap, and '$arg2' its size.",
        'import duties differ from "excise" duties.',
        "Use a * b, snake_case, [sic] and {braces} if x < y & z.",
    ],
)
def test_what_only_looks_like_markup_stays(tmp_path, text):
    document = read_markdown(tmp_path, text)
    assert texts(document) == [text]
    assert not [span for span in styled(document) if not span.startswith("address")]


def test_inline_maths_is_masked(tmp_path):
    document = read_markdown(tmp_path, r"With $2 \pi r$ and $a*b*c$ known.")
    assert styled(document) == [r"maths: 2 \pi r", "maths: a*b*c"]


def test_html_gives_its_text(tmp_path):
    text = """\
<nav><a href="/">Home</a></nav>
<h2>Parts</h2>
<table><tr><td>Seal<br>ring</td><td><em>Bolt</em></td></tr></table>
<script>let a = "<p>";</script>
<pre>a &lt; *b*</pre>

Open <port> with <kbd>Enter</kbd><img src="a.png" alt="A key">.
"""
    document = read_markdown(tmp_path, text)
    assert outline(document) == [
        "heading2: Parts",
        "cell: Seal ring",
        "cell: Bolt",
        "code: a < *b*",
        "paragraph: Open <port> with Enter.",
    ]
    assert styled(document) == ["italic: Bolt", "code: <port>", "code: Enter"]


@pytest.mark.parametrize(
    "note",
    [
        "> [!WARNING]\n> Hot oil.",
        ":::warning\nHot oil.\n:::",
        "::: {.callout-note}\nHot oil.\n:::",
        "!!! danger\n\n    Hot oil.",
        "```{note}\nHot oil.\n```",
        "<aside>\n\nHot oil.\n\n</aside>",
    ],
)
def test_notes(tmp_path, note):
    document = read_markdown(tmp_path, f"{note}\n\nGo on.")
    assert outline(document) == ["note: Hot oil.", "paragraph: Go on."]


def test_titles_of_notes_and_tabs(tmp_path):
    text = ':::tip[Save *oil*]\nReuse it.\n:::\n\n=== "Linux"\n\n    Run it.\n'
    assert outline(read_markdown(tmp_path, text)) == [
        "caption: Save oil",
        "note: Reuse it.",
        "caption: Linux",
        "paragraph: Run it.",
    ]


def test_mdx(tmp_path):
    text = """\
import {
  Tabs,
} from '@theme/Tabs';
export const meta = {
  a: 1,

  b: 2,
};

{/* A comment. */}
<Tabs
  values={[{label: 'a > b'}]}
>
    <Tab label="One">
        Open the <Term id={1}>relief valve</Term> {props.when}.
        - Wait
        ```js
        wait({a: 1})
        ```
    </Tab>
</Tabs>

<Note>Hot oil.</Note>

import duties apply.
"""
    document = read_markdown(tmp_path, text, "page.mdx")
    assert outline(document) == [
        "paragraph: Open the relief valve .",
        "list item: Wait",
        "code: wait({a: 1})",
        "note: Hot oil.",
        "paragraph: import duties apply.",
    ]
    assert places(document, "valve") == places_in_source(text, "valve")


@pytest.mark.parametrize(
    "text",
    [
        "---\nKept here.\n\n---\n",
        "<!-- open\n\nKept here.",
        "$$ open\n\nKept here.",
        "<nav>\n\nKept here.",
    ],
)
def test_prose_is_not_lost_to_open_markup(tmp_path, text):
    assert "Kept here." in " ".join(texts(read_markdown(tmp_path, text)))


@pytest.mark.parametrize("marker", ["> ", "- "])
def test_nesting_is_read_up_to_the_limit_and_refused_beyond(tmp_path, marker):
    assert texts(read_markdown(tmp_path, marker * limits.NESTING + "Deep.")) == ["Deep."]
    with pytest.raises(FileError, match="nested"):
        read_markdown(tmp_path, marker * (limits.NESTING + 1) + "Deep.")
