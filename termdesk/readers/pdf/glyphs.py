"""Asks PDFium for a sheet's words, with their places and fonts."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from termdesk.domain.document import Style
from termdesk.readers.pdf.fonts import font_styles

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
SMALLEST_TYPE = 2.5
_LINE_END_HYPHEN = 2
_FILL_AND_STROKE = 2
_NARROW, _BROAD = frozenset(b"iltfr.,;:()"), frozenset(b"mwnoduag")
_BLANK = np.zeros(0x10000, bool)
_BLANK[[0, 9, 10, 13, 32, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF, 0xFFFF]] = True


def _direct(function: Any, result: Any, *arguments: Any) -> Callable[..., int]:
    """The same function on bare addresses, so that `map` can fill an array with no Python loop."""
    address = ctypes.cast(function, _POINTER).value or 0
    return ctypes.PYFUNCTYPE(result, *arguments)(address)


_unicode = _direct(raw.FPDFText_GetUnicode, ctypes.c_uint, _POINTER, _INT)
_owner = _direct(raw.FPDFText_GetTextObject, ctypes.c_ssize_t, _POINTER, _INT)
_origin = _direct(raw.FPDFText_GetCharOrigin, _INT, _POINTER, _INT, _POINTER, _POINTER)
_box = _direct(raw.FPDFText_GetLooseCharBox, _INT, _POINTER, _INT, _POINTER)
_matrix = _direct(raw.FPDFText_GetMatrix, _INT, _POINTER, _INT, _POINTER)
_size = _direct(raw.FPDFText_GetFontSize, ctypes.c_double, _POINTER, _INT)
_font = _direct(raw.FPDFTextObj_GetFont, ctypes.c_ssize_t, _POINTER)
_render_mode = _direct(raw.FPDFTextObj_GetTextRenderMode, _INT, _POINTER)


@dataclass(frozen=True, slots=True)
class Words:
    """One array entry a word, or a part of a word that was drawn separately."""

    text: str  # Of the whole sheet, with one character for each of PDFium's indices.
    start: Integers
    end: Integers
    origin: Floats  # x and y, in the page's own space.
    last_box: Floats  # Of the last character: left, top, right and bottom.
    size: Floats
    turn: Integers  # Quarter turns anticlockwise, or -1 for text at a slant.
    face: Integers  # Into `faces`.
    faces: list[tuple[Style, ...]]


def read_words(textpage: pdfium.PdfTextPage) -> Words | None:
    handle = ctypes.cast(textpage.raw, _POINTER).value or 0
    codes = _codes(textpage, handle)
    ink = np.flatnonzero(~_BLANK[np.minimum(codes, 0xFFFE)])
    if not len(ink):
        return None
    owners = np.fromiter(map(_owner, repeat(handle), ink.tolist()), np.int64, len(ink))
    new_owner = np.r_[True, owners[1:] != owners[:-1]]
    first = np.flatnonzero(new_owner | np.r_[True, np.diff(ink) > 1])
    start, last = ink[first], ink[np.r_[first[1:], len(ink)] - 1]

    origin = np.zeros((len(start), 2))
    list(map(_origin, repeat(handle), start.tolist(), _slots(origin), _slots(origin, 8)))
    last_box = np.zeros((len(start), 4), np.float32)
    list(map(_box, repeat(handle), last.tolist(), _slots(last_box)))

    size, turn, face, faces = _type(textpage, handle, ink[new_owner], owners[new_owner])
    owner = np.cumsum(new_owner)[first] - 1
    size, turn, face = size[owner], turn[owner], face[owner]
    box = np.nan_to_num(last_box).astype(np.float64)
    width = box[:, 2] - box[:, 0]
    # Bitmap fonts state no true size.
    size[(size < SMALLEST_TYPE) & (width > 5 * size) & (width > 1)] = 10
    for number, styles in enumerate(faces):
        own = (face == number) & (turn == 0) & (size > 0)
        if Style.MATHS not in styles and _is_fixed_pitch(codes[last[own]], width[own] / size[own]):
            faces[number] = (Style.CODE,)
    distinct = list(dict.fromkeys(faces))
    face = np.array([distinct.index(styles) for styles in faces])[face]
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    return Words(text, start, last + 1, np.nan_to_num(origin), box, size, turn, face, distinct)


def _is_fixed_pitch(codes: NDArray[np.uint32], widths: Floats) -> bool:
    """For fonts with names such as "F4", which printer drivers give them."""
    if len(widths) < 3 or widths.min() < 0.95 * widths.max():
        return False
    letters = set(codes.tolist())
    return bool(letters & _NARROW and letters & _BROAD)


def _slots(array: NDArray[Any], offset: int = 0) -> range:
    """The address of each row."""
    first = array.ctypes.data + offset
    return range(first, first + array.nbytes, array.strides[0])


def _codes(textpage: pdfium.PdfTextPage, handle: int) -> NDArray[np.uint32]:
    count = max(textpage.count_chars(), 0)
    units = np.zeros(count + 1, np.uint16)
    buffer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
    if raw.FPDFText_GetText(textpage, 0, count, buffer) == count + 1:
        codes = units[:count].astype("<u4")
        doubtful = np.flatnonzero(codes == 0xFFFE).tolist()
        codes[doubtful] = [_unicode(handle, index) for index in doubtful]
    else:  # The text leaves out control and astral characters, which the indices count.
        codes = np.fromiter(map(_unicode, repeat(handle), range(count)), "<u4", count)
    for index in np.flatnonzero(codes == _LINE_END_HYPHEN).tolist():
        if raw.FPDFText_IsHyphen(textpage, index):
            codes[index] = ord("-")
    codes[codes > 0x10FFFF] = 0xFFFD
    return codes


def _type(
    textpage: pdfium.PdfTextPage, handle: int, first: Integers, owners: Integers
) -> tuple[Floats, Integers, Integers, list[tuple[Style, ...]]]:
    """The size, direction and style of each text object, given its first character."""
    indices, objects = first.tolist(), owners.tolist()
    matrix = np.zeros((len(indices), 6), np.float32)
    list(map(_matrix, repeat(handle), indices, _slots(matrix)))
    a, b, c, d = np.nan_to_num(matrix[:, :4]).astype(np.float64).T
    nominal = np.fromiter(map(_size, repeat(handle), indices), np.float64, len(indices))
    area = np.abs(a * d - b * c)
    size = np.round(np.abs(nominal) * area / np.maximum(np.hypot(a, b), 1e-9), 1)
    quarters = np.arctan2(b, a) / (np.pi / 2) + 2 * (nominal < 0)
    whole = np.round(quarters)
    turn = np.where(np.abs(quarters - whole) < 0.06, whole % 4, -1).astype(np.int64)

    # Word slants or outlines the regular face where a font has no italic or bold.
    slanted = (np.abs(a * c + b * d) > 0.12 * area).tolist()
    outlined = [mode == _FILL_AND_STROKE for mode in map(_render_mode, objects)]
    looks = list(zip(map(_font, objects), outlined, slanted, strict=True))
    samples = dict(zip(looks, indices, strict=True))
    numbers = {look: number for number, look in enumerate(samples)}
    faces = [_styles(textpage, index, *look[1:]) for look, index in samples.items()]
    return size, turn, np.array([numbers[look] for look in looks]), faces


def _styles(
    textpage: pdfium.PdfTextPage, index: int, outlined: bool, slanted: bool
) -> tuple[Style, ...]:
    name, flags = ctypes.create_string_buffer(256), _INT()
    raw.FPDFText_GetFontInfo(textpage, index, name, len(name), flags)
    weight = raw.FPDFText_GetFontWeight(textpage, index)
    styles = font_styles(name.value.decode("latin-1"), flags.value, weight)
    if not all(style.is_prose for style in styles):
        return styles
    return tuple(sorted({*styles, *[Style.BOLD] * outlined, *[Style.ITALIC] * slanted}))
