"""Recognises TermDesk's own exports: by the stamp near their start, or a copy by its name."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from termdesk.domain.finding import Rule
from termdesk.export import STAMP
from termdesk.export.archive import ZIP_FAULTS

_HEAD = 200  # Bytes of a text file that a stamp lies within.
_FIRST_LINE = 2000
# Reports for a terminal have no room for a stamp, but open as no document does.
_REPORT = re.compile(
    rb"(?:No (?:acronyms|inconsistencies|terms) found\.|Score  Term +Why"
    rb"|Precision {10}\d\.\d{3}"
    rb"|Acronym +Stands for +Uses  Defined or first used"
    rb"|.+?: (?:error|warning|note): .+ \[(?:%b)\])\r?\n" % "|".join(Rule).encode()
)
_COPY = re.compile(r"(.+)\.termdesk(?:-\d+)?")


def copy_names(source: Path) -> Iterator[Path]:
    """A name outlasts saving in Word, and the copy becomes a source by taking its original's."""
    for number in count(1):
        yield source.with_stem(f"{source.stem}.termdesk{f'-{number}' * (number > 1)}")


def is_stamped(path: Path) -> bool:
    if (copy := _COPY.fullmatch(path.stem)) and path.with_stem(copy[1]).exists():
        return True
    if path.suffix.lower() not in (".docx", ".docm", ".dotx"):
        with path.open("rb") as file:
            head = file.read(_FIRST_LINE)
        is_report = path.suffix.lower() == ".txt" and _REPORT.match(head)
        return STAMP.encode() in head[:_HEAD] or bool(is_report)
    try:
        with ZipFile(path) as package:
            if package.comment == STAMP.encode():
                return True
            with package.open("docProps/core.xml") as properties:
                return STAMP.encode() in properties.read(4096)
    except (KeyError, *ZIP_FAULTS):
        return False
