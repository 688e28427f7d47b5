"""How well a phrase spells a short form.

Each letter of the short form is matched, in order, to a letter of the phrase. Initials are free.
Letters inside words, words passed over and letters left unmatched each have a cost. The cheapest
of the short form's readings counts.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from termdesk.extract.acronyms.readings import Reading, initials_of, letters_of, readings
from termdesk.language.english import zipf
from termdesk.language.masking import MASK

_PART = re.compile(r"\d+|[A-Z](?![a-z]{2})|[^\W\d_][^\W\d_A-Z]*(?:['’]s\b)?")
_ASIDE = re.compile(r"(?<= )[(\[][^()\[\]]*[)\]](?=[ ,-])|^[(\[][^()\[\]]*[)\]](?=[ ,])")
_WORDS = re.compile("[a-z]{3}")
_BRACKET = re.compile(r"[()\[\]]")
_PAIR = re.compile(r"[(\[][^()\[\]]*[)\]]")
_TOKEN = re.compile(r"[^\s()\[\]]+")
_LOCANTS = re.compile(
    r"(?<![^\s(\[/“\"])(?:(?:[\d,'′]+|[^\W\d](?:\(\w+\)|(?:['′]?,[A-Z])+['′]*)?|alpha|beta|gamma|"
    r"delta|cis|trans|non)[-‐]|\d+ (?=alpha|beta)|\[\(?\d+\)?[A-Z]\]-?)+$",
    re.I,
)
_CHEMICAL = re.compile(r"\S*(?:\d|\([-+±]\)|\b[DL]+-)\S*(?<=-)")  # "2-amino-1-methyl-6-"
_NUMBER = re.compile(r"[\dIV]+ ")
_LINKS = re.compile("an?|and|as|at|by|de|for|from|in|of|on|or|per|the|to|with")
_CLAUSE_WORDS = re.compile(
    "is|are|was|were|be|been|has|have|had|can|may|will|shall|that|which|who|when|whereas|while|but|"
    "than|called|known|termed|named|we|it|they|this|these|those|its|their|each|both|either|such|"
    "including|between|also|except"
)
# Words that say what kind of thing it is, which short forms often leave out.
_KINDS = re.compile(
    "(?:type|cell|gene|protein|peptide|acid|test|assay|scale|score|index|questionnaire|survey|"
    "study|trial|edition|revision|version|item|system|method|ratio|syndrome|disease)s?"
)

_NEXT_LETTER, _INNER_WORD, _INNER_LETTER, _STRAY_LETTER = 0.35, 0.3, 0.6, 1.9
_LINK, _FRAGMENT, _WORD, _COMMA, _CLAUSE = 0.15, 0.35, 1.0, 0.4, 3.0
_KIND, _MID_WORD = 0.5, 0.3
_TRAILING, _STRAY_WORD, _WITH_ASIDES = 0.4, 1.2, 0.7
_MISSING_LETTER, _MISSING_DIGIT, _MISSING_X = 2.2, 1.2, 0.7
_LONG_WORD = 10
_REORDERED = 1.5
_MOST_PARTS, _MOST_WAYS = 24, 20


class Fit(NamedTuple):
    start: int  # The long form is the phrase from here on.
    cost: float


class _Part(NamedTuple):
    """A word, or a piece of one between hyphens, digits or capitals."""

    start: int
    text: str  # In lower case.
    skip: float  # The cost of taking no letter from it.
    opens: float | None  # The cost of starting the long form with it, if it can.
    comma: bool  # One comes before it.


def allowance(short: str) -> float:
    """The highest cost at which brackets are still taken to define `short`."""
    letters = len(letters_of(short))
    if letters == 1:
        return 0
    if short[1:].islower() and short.isalpha():
        return 0.6 * letters - 0.4
    return 0.6 + 0.6 * min(letters, 7)


def best_ending(short: str, phrase: str) -> Fit | None:
    """The last words of `phrase` that spell `short` best."""
    fit = min(_fits(short, phrase), key=lambda fit: (fit.cost, -fit.start), default=None)
    if fit is None:
        return None
    start = fit.start
    word_start = phrase.rfind(" ", 0, start) + 1
    if not _is_balanced(phrase[start:]) or _CHEMICAL.fullmatch(phrase, word_start, start):
        start = word_start
    if locants := _LOCANTS.search(phrase, max(start - 30, 0), start):
        start = locants.start()  # The "2,4-" of "2,4-dinitrophenol".
    if phrase.endswith(("type ", "Type "), 0, start) and _NUMBER.match(phrase, start):
        start -= len("type ")
    return Fit(start, fit.cost) if _is_balanced(phrase[start:]) else None


def _is_balanced(text: str) -> bool:
    return not _BRACKET.search(_PAIR.sub("", _PAIR.sub("", text)))


def whole_cost(short: str, phrase: str) -> float:
    """With all of `phrase` as the long form."""
    costs = (fit.cost for fit in _fits(short, phrase) if _leads(phrase[: fit.start]))
    return min(costs, default=float("inf"))


def _leads(text: str) -> bool:
    return not text or bool(_LOCANTS.fullmatch(text))


def _fits(short: str, phrase: str) -> Iterator[Fit]:
    letters = letters_of(short)
    if not letters:
        return
    if len(letters) == 1 and letters not in phrase.rpartition(" ")[2].lower():
        return  # Most letters in brackets only label a list.
    # Brackets within are most often an aside, but not in "poly (ADP-ribose) polymerase".
    plain = _ASIDE.sub(_blank, phrase)
    full = _ASIDE.sub(lambda aside: aside[0] if _WORDS.search(aside[0]) else _blank(aside), phrase)
    ways = list(readings(short, phrase))
    for text, asides in {full: _WITH_ASIDES, plain: 0.0}.items():
        parts = _parts(text)
        for reading in ways:
            for start, cost in _spellings(reading, parts, phrase):
                if plain[start] != " " and _is_longer(phrase[start:], short):
                    yield Fit(start, cost + reading.cost + asides)


def _blank(aside: re.Match[str]) -> str:
    return " " * len(aside[0])


def _is_longer(long: str, short: str) -> bool:
    repeats = short in _TOKEN.findall(long) or long in (f"{short}'s", f"{short}’s")
    return len(long) > len(short) + 1 and not repeats and MASK not in long


def _spellings(reading: Reading, parts: list[_Part], phrase: str) -> Iterator[Fit]:
    letters = reading.letters
    if not any(_places(letters[0], parts, initial=True)):
        return
    words = [at for at, part in enumerate(parts) if part.skip not in (_FRAGMENT, 0)]
    parts = parts[max(words[: -len(letters) - 6], default=-1) + 1 :][-_MOST_PARTS:]
    initials = "".join(part.text[0] for part in parts[-len(letters) :])
    if len(letters) > 2 and initials == letters:  # Any words will do: "to be determined".
        lead = parts[-len(letters)]
        if lead.opens is None and lead.skip in (_LINK, _CLAUSE):
            yield Fit(lead.start, _WORD)
    if not parts or parts[-1].skip == _CLAUSE or _is_link(parts[-1], phrase):
        return
    for first, cost in (*_in_order(letters, parts, reading.joint), *_in_any_order(letters, parts)):
        if (opens := parts[first].opens) is not None:
            yield Fit(parts[first].start, cost + opens)


def _is_link(part: _Part, phrase: str) -> bool:
    return part.skip == _LINK and phrase[part.start].islower()


def _parts(text: str) -> list[_Part]:
    if text.isupper() and " " in text:
        text = text.lower()
    parts: list[_Part] = []
    done = 0
    for found in _PART.finditer(text):
        word, gap = found[0].lower(), text[done : found.start()]
        spaced, done = " " in gap or not parts, found.end()
        opens: float | None = 0 if spaced else _MID_WORD if gap else None
        alone = spaced and text[done : done + 1] in " ,"
        if _LINKS.fullmatch(word) and found[0] != "A" and (spaced or len(word) > 1):
            skip, opens = _LINK, None if alone and found[0].islower() else 0.9 * alone
        elif _CLAUSE_WORDS.fullmatch(word) and alone and found[0].islower():
            skip, opens = _CLAUSE, None
        elif len(word) == 1 or word.isdigit():
            skip = 0 if gap in (",", "',", "′,", "':") else _FRAGMENT  # "1,4,5" is one fragment.
        elif _KINDS.fullmatch(word):
            skip = _KIND
        else:
            skip = _WORD if alone else 0.75 * _WORD
        if gap == "-" and skip in (_LINK, _KIND):
            opens = _WORD  # The "of" of "out-of-hospital".
        parts.append(_Part(found.start(), word, skip, opens, ", " in gap))
    return parts


def _in_order(letters: str, parts: list[_Part], joint: int) -> Iterator[tuple[int, float]]:
    """The least cost from each part that holds the first letter, working backwards."""
    skipped = list(accumulate((part.skip for part in parts), initial=0.0))
    commas = list(accumulate(_COMMA * part.comma for part in parts))
    last = len(parts) - 1
    # Each way to match the later letters: the part and offset where it begins, and its cost.
    ways = [(last + 1, 0, 0.0)]
    for index in reversed(range(len(letters))):
        letter, found = letters[index], []
        for at, offset in _places(letter, parts, initial=index in (0, joint)):
            least = float("inf")
            for next_at, next_offset, cost in ways:
                if (next_at, next_offset) <= (at, offset):
                    continue
                if next_at == at:
                    cost += _inner(parts[at].text, offset, next_offset)
                else:
                    cost += skipped[next_at] - skipped[at + 1]
                    cost += commas[min(next_at, last)] - commas[at]
                    if next_offset:
                        cost += _stray(parts[next_at].text, next_offset)
                    elif next_at > last:
                        cost += _TRAILING * (last - at) + 5 * (commas[last] - commas[at])
                least = min(least, cost)
            found.append((at, offset, least + _WORD * (parts[at].skip == _CLAUSE)))
        if index == 0:
            yield from ((at, cost + _STRAY_LETTER * bool(offset)) for at, offset, cost in found)
        missing = _MISSING_DIGIT if letter.isdigit() else _MISSING_LETTER
        if letters[index:] == "x" and parts[last].text.endswith(("tion", "y", "ized", "ment")):
            missing = _MISSING_X  # "transplantation (Tx)"
        if not joint:  # Letters may be moved or missing, but not both.
            found += [(at, offset, cost + missing) for at, offset, cost in ways if cost < 3]
        elif not found:
            return
        ways = sorted(found, key=lambda way: way[2])[:_MOST_WAYS]


def _places(letter: str, parts: list[_Part], initial: bool) -> Iterator[tuple[int, int]]:
    for at, part in enumerate(parts):
        if letter in initials_of(part.text):
            yield at, 0
        if letter not in part.text:
            continue
        # Only a long last word can hide the first letter: "immunoelectroosmophoresis (EOP)".
        hides_initial = at == len(parts) - 1 and len(part.text) >= _LONG_WORD
        offset, inside = 0, hides_initial if initial else part.skip not in (_LINK, _CLAUSE)
        while inside and (offset := part.text.find(letter, offset + 1)) > 0:
            yield at, offset


def _starts_word(word: str, offset: int) -> bool:
    """The "cardiogram" of "electrocardiogram"."""
    return offset >= 3 and len(word) - offset >= 4 and zipf(word[offset:]) >= 2.5


def _stray(word: str, offset: int) -> float:
    return _STRAY_WORD if _starts_word(word, offset) else _STRAY_LETTER


def _inner(word: str, previous: int, offset: int) -> float:
    if _starts_word(word, offset):
        return _INNER_WORD
    return _NEXT_LETTER if offset == previous + 1 else _INNER_LETTER


def _in_any_order(letters: str, parts: list[_Part]) -> Iterator[tuple[int, float]]:
    """ "Coordinated Universal Time (UTC)"."""
    words = [at for at, part in enumerate(parts) if part.skip != _LINK][-len(letters) :]
    initials = sorted(parts[at].text[0] for at in words)
    plain = all(parts[at].skip != _CLAUSE for at in words)
    if len(letters) > 1 and initials == sorted(letters) and plain:
        yield words[0], _REORDERED
