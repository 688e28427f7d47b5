"""Tells short forms from what only looks like them."""

import re
from functools import cache, lru_cache

from termdesk.bundled import RESOURCES
from termdesk.extract.acronyms.readings import GREEK_NAME
from termdesk.language import english
from termdesk.language.masking import MASK
from termdesk.language.short_forms import acronyms_like_words
from termdesk.language.wording import singular

LONGEST_SHORT = 20
_ROMAN = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})[ABab]?")
_SHORT = re.compile(
    r"(?:%|\[(?=.*\].)|\(\d+\))?[^\W_]"
    r"(?:[^\W_]|[-‐‑–./&+'’′()\[\]]|,(?=\d|[A-Z][a-z])|[ :](?=\w)| & (?=\w))*"
)
_NUMBER = re.compile(r"^[\d.,/–-]+(?: |[a-z]*$)| \d+\.\d|\b(?:19|20)\d\d\b")
_REFERENCE = re.compile(
    r"(?:[Ff]ig|Figure|Table|[Ee]q|[Nn]o|[Ss]ee|pp?|[Rr]ef)\.? |i\.e|e\.g|etc|no$"
)
_CAPITALS = re.compile(r"[A-Z]{2,6}|[A-Z]{1,3}&[A-Z]{1,3}|[A-Z]\d[A-Z]")
_MIXED = re.compile(r"[a-z][A-Z]{3,5}|[A-Z]{1,3}(?:o|aa)[A-Z]{1,3}")  # mRNA, IoT, SaaS
# Placeholders, genotypes, runs of bases, dates and high Roman numerals.
_OTHER = re.compile(
    r"(.)\1{2,}|(..)\2+|(?:(.)\3){2,}|[XYZ]+|ABC[D-F]+|[ACGTU]{4,}|MM|DD|HH|OK|[XL]{2}[IVX]+|"
    r"JAN|FEB|MAR|APR|JUN|JUL|AUG|SEPT?|OCT|NOV|DEC|MON|TUE|THU|FRI"
)


@cache
def _short_words() -> frozenset[str]:
    return frozenset(english.entries(RESOURCES / "english" / "short-words.txt"))


def is_word(text: str) -> bool:
    """An ordinary word, whatever its capitals."""
    word = text.lower()
    return word in _short_words() if len(word) <= 6 else english.zipf(word) > 0


@lru_cache(maxsize=4096)
def could_be_short(text: str) -> bool:
    """Generous, since a long form must still spell it."""
    if len(text) > LONGEST_SHORT or MASK in text or not _SHORT.fullmatch(text):
        return False
    if not any(map(str.isalpha, text)) or " and " in text or " or " in text:
        return False
    if _NUMBER.search(text) or _REFERENCE.match(text) or text.count("(") != text.count(")"):
        return False
    words = text.split()
    if len(words) > 1:
        is_lettered = len(words) == 2 and len(words[1]) == 1 and not is_word(words[0])  # "cyt c"
        is_lettered |= bool(GREEK_NAME.fullmatch(words[0]))
        return len(words) <= 3 and (is_lettered or any(map(_is_capitalised_oddly, words)))
    if len(text) == 1:
        return text.isupper()
    if _is_capitalised_oddly(text):
        return True
    is_numeral = _ROMAN.fullmatch(text.upper()) and text.islower()
    letters = sum(map(str.isalpha, GREEK_NAME.sub("a", text)))
    if not text.isalpha():
        return not is_word(text.rstrip(".")) and (letters <= 6 or text[0].isupper())
    is_plain = is_word(text) and letters > (3 if text.istitle() else 2)
    return letters <= 6 and not (is_numeral or is_plain)


def _is_capitalised_oddly(word: str) -> bool:
    return word.isupper() or any(map(str.isupper, word[1:]))


def looks_like_acronym(word: str) -> bool:
    """Strict, since nothing in the text vouches for it."""
    if word in acronyms_like_words():
        return True
    shaped = _CAPITALS.fullmatch(word) or _MIXED.fullmatch(word)
    return bool(shaped) and not (is_word(word) or _ROMAN.fullmatch(word) or _OTHER.fullmatch(word))


def singular_short(short: str, long: str) -> str:
    """ "IUDs" is a plural, but the s of "Cas" or "mps" belongs to it."""
    stem = short.removesuffix("s").rstrip("'’")
    if not short.endswith("s") or len(stem) < 2:
        return short
    last = long.rpartition(" ")[2].lower()
    in_capitals = stem[-1].isupper() or stem[-1].isdigit()
    return stem if in_capitals or (not stem.islower() and singular(last) != last) else short
