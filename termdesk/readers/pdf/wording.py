"""What the words at either end of a line suggest."""

import re

BULLETS = r"•◦▪▫■□●○◆◇♦❖►▶▸‣⁃∙·➢➤→✓✔☐\ue000-\uf8ff\x7f"
_BULLET = re.compile(rf"[{BULLETS}]\s*(?=\S)|[-–—−*∗]\s+(?=\S)|o\s+(?=[A-Z])")
_COUNTER = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
_ENUMERATOR = re.compile(rf"(?:\({_COUNTER}\)|{_COUNTER}[.)])\s+(?=\S)")
SECTION_NUMBER = re.compile(r"(?:\d{1,3}|[A-Z])(?:\.\d{1,3})+\.?(?=\s+[^a-z])")
_LABEL = re.compile(
    rf"[{BULLETS}o–—−*∗-]|\({_COUNTER}\)|{_COUNTER}[.)]|\[\w{{1,8}}\]"
    r"|(?P<section>(?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,3})*\.?)"
)
_SENTENCE_END = re.compile(r"[.!?:][)\]”’\"']*$|[a-z)][.!?][)”’\"]?\s?[\d*†‡]{1,3}$")
_DANGLING = re.compile(
    r"(?:\w[-‐\xad/]|,|\b(?:the|a|an|of|and|or|to|in|for|by|with|on|at|from|as|is|are|that|be))$"
)
CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Listing|Exhibit|Chart|Plate|FIGURE|FIG\.|TABLE|EXHIBIT)\s+"
    r"(?:[A-Z][.-]?)?[\dIVX]+(?:[.–-]\d+)*[a-z]?(?:\s*[:—]|\.?\s+[A-Z(–-]|\.?$)"
)


def is_label(text: str, following: str) -> bool:
    """Whether it is a bullet or a number that belongs to the words after it."""
    match = _LABEL.fullmatch(text)
    if match and match["section"]:
        return following[0].isalpha() and ("." in text or following[0].isupper())
    return bool(match)


def bullet_length(text: str) -> int:
    match = _BULLET.match(text)
    return match.end() if match else 0


def enumerator_length(text: str) -> int:
    match = _ENUMERATOR.match(text)
    return match.end() if match else 0


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-9:]))


def dangles(text: str) -> bool:
    """Whether a paragraph could not end like this."""
    return bool(_DANGLING.search(text, max(0, len(text) - 5)))


def starts_small(text: str) -> bool:
    return text.lstrip("(“‘\"'")[:1].islower() and not _ENUMERATOR.match(text)
