"""British and American spellings of one word."""

import re
from functools import cache

from termdesk.language import english
from termdesk.language.wording import singular

# These hold for any word, even one that no dictionary has.
SAFE_CHANGES = (
    ("(?<=....)is(?=ation)", "iz"),
    ("(?<=....[lnrtmc])is(?=e[dr]?$|ing$|able$)", "iz"),
    ("haem", "hem"),
    ("aemi(?=[ac]$)", "emi"),
    ("sulph", "sulf"),
)
_INFLECTION = re.compile(r"(?:e?d|ing|er|able|al|ally|ly|ful|less|ite|ist)$")
_NEVER_IZE = re.compile(r"(?:[pu]r|erc|[eo]m|vert|exc|prec|pert|treat|pract)is(?:e|ing|able)")


def _table() -> dict[str, str]:
    return english.table("british.tsv")


@cache
def american(word: str) -> str:
    """The American spelling of a lower-case singular word. Most words are their own."""
    if found := _table().get(word):
        return found
    if ending := _INFLECTION.search(word):
        root, tail = word[: ending.start()], ending[0]
        for base in (root, f"{root}e"):
            if (found := _table().get(base)) and english.zipf(word) < english.zipf(found) + 1:
                return (found.removesuffix("e") if tail[0] in "aei" else found) + tail
        if root.endswith("ll") and (_table().get(f"{root}ing") or _doubles_l(root, tail)):
            return root[:-1] + tail
    if not _NEVER_IZE.search(word):
        for old, new in SAFE_CHANGES:
            word = re.sub(old, new, word)
    return word


def _doubles_l(root: str, tail: str) -> bool:
    """As "cancelled" does, but not "filled", nor "controlled", which has two everywhere."""
    verb, zipf = root[:-1], english.zipf
    is_rival = zipf(verb + tail) > max(zipf(root + tail) - 1, 0)
    return tail in ("ed", "ing") and len(verb) > 4 and zipf(verb) > zipf(root) and is_rival


def is_british(wording: str) -> bool:
    words = map(singular, re.findall(r"[a-z]+", wording.lower()))
    return any(american(word) != word for word in words)
