"""Finds the cells of ruled tables."""

from collections.abc import Iterator
from typing import Any

from termdesk.readers.pdf.layout import Frame
from termdesk.readers.pdf.rules import THIN

_MOST_CROSSINGS = 2500  # More make a chart's grid, and finding cells takes quadratic time.


def ruled_cells(rules: list[Frame], height: float) -> list[Frame]:
    """PDFium supplies the rules, since pdfplumber would parse the whole page again to get them."""
    edges = [edge for edge in map(_edge, rules) if edge["width"] + edge["height"] > 2 * THIN]
    upright_count = sum(edge["orientation"] == "v" for edge in edges)
    if upright_count < 1 or len(edges) - upright_count < 2:
        return []

    from pdfplumber import table  # Slow to import, and most pages have no table.

    edges = table.merge_edges(edges, THIN, THIN, THIN, THIN)
    upright_count = sum(edge["orientation"] == "v" for edge in edges)
    if upright_count * (len(edges) - upright_count) > _MOST_CROSSINGS:
        return []
    edges = table.merge_edges([*edges, *_open_sides(edges)], THIN, THIN, THIN, THIN)
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, THIN, THIN))
    found = []
    for grid in table.cells_to_tables(cells):
        frames = [Frame(*cell) for cell in grid]
        # A frame around the page, with a rule between its columns.
        is_border = len(frames) < 5 and any(f.bottom - f.top > 0.6 * height for f in frames)
        if len({frame.left for frame in frames}) > 1 and not is_border:
            found += frames
    return found


def _open_sides(edges: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Many tables have rules between their columns, and none at the sides."""
    across = [edge for edge in edges if edge["orientation"] == "h"]
    for rule in edges:
        met = [
            edge
            for edge in (across if rule["orientation"] == "v" else ())
            if edge["x0"] + THIN < rule["x0"] < edge["x1"] - THIN
            and rule["top"] - THIN < edge["top"] < rule["bottom"] + THIN
        ]
        if len(met) > 1:
            for side in (max(edge["x0"] for edge in met), min(edge["x1"] for edge in met)):
                yield _edge(Frame(side, rule["top"], side, rule["bottom"]))


def _edge(rule: Frame) -> dict[str, Any]:
    left, top, right, bottom = rule
    across = right - left > bottom - top
    if across:
        top = bottom = (top + bottom) / 2
    else:
        left = right = (left + right) / 2
    return {
        "orientation": "h" if across else "v",
        "x0": left,
        "x1": right,
        "top": top,
        "bottom": bottom,
        "width": right - left,
        "height": bottom - top,
    }
