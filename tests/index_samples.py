"""Indexes for the exports' tests, made without analysing anything."""

from pathlib import Path

from termdesk.app import exporting
from termdesk.domain.document import Place
from termdesk.domain.index import Index, IndexEntry, IndexOptions, Layout, Locator

AWKWARD = [
    *('3" pipe', "@import rule", "n! notation", "R&D", "a|b", "“smart” quotes", "it's ''odd''"),
    *("Ångström unit", "étalon", "α-helix", "Ω ≤ ∞", "Erdős number", "x ∈ ⌘", "ǖ tone"),
    *("std::vector", "for(;;) loop", "C:\\temp\\", '\\" escape', "\\input{secret}", "{ brace"),
    *("<b>bold</b> &amp;", "*stars* _and_ `ticks`", "[link](x)", "# 50% ~ $x^2$", "--force"),
    *("=SUM(A1)", "/b1 code [u47]", "1. first"),
]
CONTROLLED = {"bell\x07 and\x00 nul": "bell and nul", "tab\tand\r\nbreak\x1b": "tab and break"}
PRINTED = [*AWKWARD, *CONTROLLED.values()]


def page(first, last=None, label=None, bold=False):
    def place(number):
        sheet = number if isinstance(number, int) else 1
        return Place(Path("book.pdf"), page=str(number), sheet=sheet)

    label = label or (f"{first}–{last}" if last else str(first))
    return Locator(label, place(first), last and place(last), bold)


def section(label, bold=False):
    return Locator(label, Place(Path("book.md"), 1, 1), defining=bold)


def entry(heading, *locators, below=(), letter=None, **more):
    return IndexEntry(heading, letter or heading[0].upper(), locators, tuple(below), **more)


def exported(format_name, entries, documents=(), layout=Layout.INDENTED):
    index = Index(tuple(entries), IndexOptions(layout=layout))
    return exporting.render("index", format_name, index, documents)


def awkward(*locators):
    return [entry(heading, *locators, letter="Symbols") for heading in (*AWKWARD, *CONTROLLED)]


VALVES = [
    entry("pumps", page("xii"), page(3, bold=True), see_also=("valves: relief", "seals")),
    entry("PRV", see="valves: relief"),
    entry("seals", below=[entry("lip", page(2)), entry("O-ring", page(1))]),
    entry(
        "valves",
        page(101, 108, "101–8", bold=True),
        below=[
            entry("check", page(4), see_also=("seals",)),
            entry("relief", page(5, 6), page(9)),
            entry("safety", see="PRV"),
        ],
        see_also=("pumps",),
    ),
]
