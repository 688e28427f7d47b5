"""Page labels: the numbers that a viewer shows."""

import re
from collections.abc import Callable, Sequence

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

_NUMBERED = re.compile(r"(.*?)([1-9][0-9]{0,8})")


def carrying_on(labels: Sequence[str]) -> Callable[[int], str]:
    """The label of each page after these, from 0. A cover at the back counts as a page."""
    numbered = (
        (found[1], int(found[2]) + since)
        for since, label in enumerate(reversed(labels), 1)
        if (found := _NUMBERED.fullmatch(label))
    )
    prefix, first = next(numbered, ("", 1))
    return lambda page: f"{prefix}{first + page}"


def set_labels(pdf: PdfWriter, labels: Sequence[str]) -> None:
    """All of them, since a file that has none would count its cover as page 1."""
    ranges, expected = ArrayObject(), None
    for page, label in enumerate(labels):
        found = _NUMBERED.fullmatch(label)
        if label != expected:
            style = DictionaryObject()
            if prefix := found[1] if found else label:
                style[NameObject("/P")] = TextStringObject(prefix)
            if found:
                style[NameObject("/S")] = NameObject("/D")
                style[NameObject("/St")] = NumberObject(int(found[2]))
            ranges.extend([NumberObject(page), style])
        expected = found and f"{found[1]}{int(found[2]) + 1}"
    pdf.root_object[NameObject("/PageLabels")] = DictionaryObject({NameObject("/Nums"): ranges})
