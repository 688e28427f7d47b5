"""The ways in which a short form may be read, as the letters that its long form should spell."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_GREEK = {
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "delta": "δ",
    "epsilon": "ε",
    "zeta": "ζ",
    "theta": "θ",
    "kappa": "κ",
    "lambda": "λ",
    "sigma": "σ",
    "omega": "ω",
}
GREEK_NAME = re.compile("|".join(_GREEK))
_NUMBERS = (
    "one two three four five six seven eight nine",
    "first second third fourth fifth sixth seventh eighth ninth",
    "i ii iii iv v vi vii viii ix",
)
_DIGITS = {word: str(number) for words in _NUMBERS for number, word in enumerate(words.split(), 1)}
_SYMBOLS = {
    "i": "current",
    "k": "constant potassium",
    "p": "tension",
    "v": "potential",
    "x": "cross trans",
    "1": "primary",
    "2": "secondary to",
}
_SOUNDS = _DIGITS | _GREEK | {letter: name[0] for name, letter in _GREEK.items()}
_SOUNDS |= {word: symbol for symbol, words in _SYMBOLS.items() for word in words.split()}
# Symbols that come from Latin or from another name, and the words that they stand for.
_CUSTOMARY = {
    "Ag": "silver",
    "Au": "gold",
    "Cu": "copper",
    "Fe": "iron|ferric|ferrous",
    "Hg": "mercury",
    "Na": "sodium",
    "Pb": "lead",
    "Sb": "antimony",
    "Ca2+": "calcium",
    "CO2": "carbon dioxide",
    "CO": "carbon monoxide",
    "VO2": "oxygen (?:uptake|consumption)",
    "O2": "oxygen",
    "1H": "proton",
    "RBC": "erythrocyte",
    "WBC": "leu[ck]ocyte",
    "5-HT": "serotonin",
    "t1/2": "half.(?:life|time)",
    "T1/2": "half.(?:life|time)",
}
_PREFIXES = {"ex": "x", "oe": "e", "bi": "2", "di": "2"}

_PLURAL = re.compile(r"(?<=[A-Z\d])['’]?s$")
_NUMERAL = re.compile(r"(?<=[ -])(?:I{2,3}|IV|VI{1,3}|IX)$")
_PIECE = re.compile(r"\d+|[A-Z]+|[a-z]+|[^\W_]")
_SUBSCRIPTED = re.compile(r"[A-Z][a-z]+|[A-Za-z]\(\w+\)")
_NUMBERED = re.compile(r"[A-Z]{2,}\d")
_PREFIXED = re.compile(r"[a-z][A-Z]{3,}")
_HEADED = re.compile(r"(?:anti|non|pre|pro)-|[A-Za-z][a-z]+ ")  # "anti-HBc", "Complex IV"
_SUBSCRIPT_MARKS = re.compile(r"\(([\d+/]+)\)")  # Plain text writes "CO(2)".
_SUBSCRIPT_FIRST, _TURNED = 0.55, 0.9


class Reading(NamedTuple):
    letters: str
    cost: float = 0
    joint: int = 0  # Where letters that were moved begin. They must begin a word too.


@lru_cache(maxsize=4096)
def letters_of(short: str) -> str:
    return "".join(filter(str.isalnum, _PLURAL.sub("", short))).lower()


@lru_cache(maxsize=8192)
def initials_of(word: str) -> str:
    """Each letter that can stand for it: "two" gives t or 2, and "current" c or i."""
    return word[0] + _SOUNDS.get(word, "") + _PREFIXES.get(word[:2], "")


def readings(short: str, phrase: str) -> Iterator[Reading]:
    """The plainest first."""
    yield Reading(letters_of(short))
    spoken = _spoken(short, phrase)
    if letters_of(spoken) != letters_of(short):
        yield Reading(letters_of(spoken))
    if not spoken.islower() and not _HEADED.match(spoken):
        yield from _turned(spoken)


def _spoken(short: str, phrase: str) -> str:
    """With one character for "beta" or "III", and without what `phrase` has no need to spell."""
    spoken = _SUBSCRIPT_MARKS.sub(r"\1", _PLURAL.sub("", short))
    for symbol, words in _CUSTOMARY.items():
        if symbol in spoken and (named := re.search(rf"\b(?:{words})", phrase, re.IGNORECASE)):
            spoken = spoken.replace(symbol, "".join(re.findall(r"\b\w", named[0])).upper())
    spoken = GREEK_NAME.sub(lambda name: _GREEK[name[0]], spoken)
    spoken = _NUMERAL.sub(lambda numeral: _DIGITS[numeral[0].lower()], spoken)
    if phrase.endswith(("concentration", "concentrations")):
        spoken = spoken.replace("]", "c]")  # That is what square brackets mean.
    return spoken.removesuffix("s") if len(spoken) > 3 and phrase.endswith("s") else spoken


def _turned(short: str) -> Iterator[Reading]:
    """What a short form adds at its end, English puts first: "maximum concentration (Cmax)"."""
    letters = letters_of(short)
    cost = _SUBSCRIPT_FIRST if _SUBSCRIPTED.fullmatch(short) else _TURNED
    for cut in accumulate(map(len, _PIECE.findall(short)[:-1])):
        yield Reading(letters[cut:] + letters[:cut], cost, len(letters) - cut)
    if _NUMBERED.fullmatch(short):  # "inositol 1,4,5-trisphosphate (IP3)"
        yield Reading(letters[:-2] + letters[-1] + letters[-2], _TURNED, len(letters) - 2)
    if _PREFIXED.fullmatch(short):  # "adenosine cyclic monophosphate (cAMP)"
        yield Reading(letters[1] + letters[0] + letters[2:], _TURNED, 1)
