"""Finds the cells of ruled tables."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from termdesk.readers.pdf.layout import Frame

# Past these a page holds a drawing, and looking for cells in it would take quadratic time.
_MOST_RULES = 4000
_MOST_CROSSINGS = 2500
_MOST_SEGMENTS = 2000
_FORM_DEPTH = 4
_THIN = 3


def ruled_cells(page: pdfium.PdfPage, upright: pdfium.PdfMatrix, height: float) -> list[Frame]:
    """PDFium supplies the rules, since pdfplumber would parse the whole page again to get them."""
    objects = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    edges = []
    for rule in _rules(objects, upright, _FORM_DEPTH):
        edges.append(_edge(rule))
        if len(edges) > _MOST_RULES:
            return []
    upright_count = sum(edge["orientation"] == "v" for edge in edges)
    if upright_count < 3 or len(edges) - upright_count < 2:
        return []

    from pdfplumber import table  # Slow to import, and most pages have no table.

    edges = table.merge_edges(edges, _THIN, _THIN, _THIN, _THIN)
    upright_count = sum(edge["orientation"] == "v" for edge in edges)
    if upright_count * (len(edges) - upright_count) > _MOST_CROSSINGS:
        return []
    cells = table.intersections_to_cells(table.edges_to_intersections(edges, _THIN, _THIN))
    found = []
    for grid in table.cells_to_tables(cells):
        frames = [Frame(*cell) for cell in grid]
        is_border = len(frames) < 4 and any(f.bottom - f.top > height / 2 for f in frames)
        if len({frame.left for frame in frames}) > 1 and not is_border:
            found += frames
    return found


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


def _rules(objects: Iterator[Any], outer: pdfium.PdfMatrix, depth: int) -> Iterator[Frame]:
    for drawn in objects:
        kind = raw.FPDFPageObj_GetType(drawn)
        if kind != raw.FPDF_PAGEOBJ_PATH and not (kind == raw.FPDF_PAGEOBJ_FORM and depth):
            continue
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(drawn, own)
        matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(drawn)
            inner = (raw.FPDFFormObj_GetObject(drawn, i) for i in range(count))
            yield from _rules(inner, matrix, depth - 1)
        else:
            yield from _path_rules(drawn, matrix)


def _path_rules(path: Any, matrix: pdfium.PdfMatrix) -> Iterator[Frame]:
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    for points in _outlines(path, matrix):
        # A filled shape is a rule only if it is thin: Word shades a cell line by line.
        shapes = [points[i : i + 2] for i in range(len(points) - 1)] if stroked else [points]
        for shape in shapes:
            xs, ys = zip(*shape, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= _THIN and length > 2 * _THIN:
                yield Frame(min(xs), min(ys), max(xs), max(ys))


def _outlines(path: Any, matrix: pdfium.PdfMatrix) -> list[list[tuple[float, float]]]:
    """The stretches of a path, or none if it has curves."""
    count = raw.FPDFPath_CountSegments(path)
    outlines: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines
