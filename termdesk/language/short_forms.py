"""What is known of acronyms before any document is read."""

import re
from functools import cache

from termdesk.bundled import RESOURCES
from termdesk.language.english import entries, zipf

_FAMILIAR_ZIPF = 3.0
_ELEMENTS = (
    "A[cglmrstu]|B[aeikr]?|C[adeflmorsu]?|Dy|E[rsu]|F[emr]?|G[ade]|H[efgo]?|I[nr]?|Kr?|L[aiu]|"
    "M[gno]|N[abdeip]?|Os?|P[abdmortu]?|R[abehnu]|S[bceimnr]?|T[abcehilm]|U|V|W|Xe|Yb?|Z[nr]"
)
_FORMULA = re.compile(rf"(?:(?:{_ELEMENTS})\d{{0,2}})+")


def well_known_acronyms() -> frozenset[str]:
    return _acronyms("well-known-acronyms.txt")


def acronyms_like_words() -> frozenset[str]:
    return _acronyms("acronyms-like-words.txt")


def is_familiar(short: str) -> bool:
    """Met often enough in general English that many readers will know it."""
    return short not in acronyms_like_words() and zipf(short.lower()) >= _FAMILIAR_ZIPF


def is_formula(text: str) -> bool:
    """It could be a chemical formula, as "NaCl" is and "CPU" happens to."""
    return bool(_FORMULA.fullmatch(text))


@cache
def _acronyms(name: str) -> frozenset[str]:
    lines = entries(RESOURCES / "wordlists" / name)
    return frozenset(short for line in lines for short in line.split())
