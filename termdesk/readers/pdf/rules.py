"""Finds the straight lines drawn on a page."""

import ctypes
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from termdesk.readers.pdf.layout import Frame

THIN = 3
# Past these a page holds a drawing, which is slow to walk and has no table in it.
_MOST_RULES = 4000
_MOST_PATHS = 6000
_MOST_SEGMENTS = 2000
_FORM_DEPTH = 4


def page_rules(page: pdfium.PdfPage, upright: pdfium.PdfMatrix) -> list[Frame]:
    objects = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    paths = list(islice(_paths(objects, upright, _FORM_DEPTH), _MOST_PATHS))
    if len(paths) == _MOST_PATHS:
        return []
    rules = list(islice((rule for path in paths for rule in _path_rules(*path)), _MOST_RULES))
    return rules if len(rules) < _MOST_RULES else []


def _paths(
    objects: Iterator[Any], outer: pdfium.PdfMatrix, depth: int
) -> Iterator[tuple[Any, pdfium.PdfMatrix]]:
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
            yield from _paths(inner, matrix, depth - 1)
        else:
            yield drawn, matrix


def _path_rules(path: Any, matrix: pdfium.PdfMatrix) -> Iterator[Frame]:
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    for points in _outlines(path, matrix):
        # A filled shape is a rule only if it is thin: Word shades a cell line by line.
        shapes = [points[i : i + 2] for i in range(len(points) - 1)] if stroked else [points]
        for shape in shapes:
            xs, ys = zip(*shape, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= THIN and length > max(2, 2 * thickness):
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
