"""Sentences in contract prose, which is full of initials and citations."""

import re
from collections.abc import Iterator

_BREAK = re.compile(r"[.?!][”\"’)\]]* (?=[“\"(\[]?[A-Z\d]|[a-z][A-Z]|\([a-z]{1,4}\) [A-Z])")
_NO_END = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs?|cf|Nos?|Sec|Secs|Art|Fig|Vol|Rev|Pub|Para|Dept|Mrs?|Ms|Dr|St|Mt|approx|"
    r"pp?|para|seq|Stat|Reg|Ch|Ext|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)|^\(?\w{1,3}|(?<=: )\w)\.$"
)
_MAY_END = re.compile(r"(?:\b(?:[A-Za-z]\.)+[A-Za-z]|(?<![\w.-])[A-Z]|\b(?:Inc|Co|Corp|Ltd|Jr))\.$")
_OPENER = re.compile(
    r"(?:The|Th[ie]se?|Those|An?|All|Any|Each|If|In|It|For|No|We|Our|Offerors?|Contractors?)\b[ ,]"
)
_GLANCE = 24


def sentences(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Each one's start and end."""
    for stop in _BREAK.finditer(text, start):
        before = text[max(stop.start() - _GLANCE, start) : stop.end() - 1]
        if _NO_END.search(before) or (
            _MAY_END.search(before) and not _OPENER.match(text, stop.end())
        ):
            continue
        yield start, stop.end() - 1
        start = stop.end()
    if start < len(text):
        yield start, len(text)
