"""Definitions in running text: in brackets, between commas, or stated outright."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from termdesk.extract.acronyms.shapes import could_be_short
from termdesk.extract.acronyms.spelling import allowance, best_ending, whole_cost
from termdesk.language.running_text import RunningText

Extent = tuple[int, int]

REACH = 160  # Characters that a long form lies within.
_OPENING_QUOTES, _CLOSING_QUOTES = "“\"‘'", "”\"’'"
_INSIDE = r"((?:[^()\[\]\n]|[(\[][^()\[\]\n]{0,40}[)\]]){1,200})"
_BRACKETS = [re.compile(rf"{a}(?={_INSIDE}{b})") for a, b in ((r"\(", r"\)"), (r"\[", r"\]"))]
_ITEM_END = re.compile(r"[;,:] |;| [–—=] | or | for short")
_NAMING = (
    r"(?:(?:also|often|commonly|usually|sometimes|better|more|generally|collectively|here|or|and|"
    r"hereinafter|hereafter|henceforth|is|are|simply|just),? )*"
    r"(?:(?:abbreviated|known|referred to|shortened|called|termed|written)(?: as| to| simply)* )?"
    r"(?:(?:the|an?|its|acronym|abbreviation|initials) )*"
)
_NAMED = re.compile(rf" ?{_NAMING}[{_OPENING_QUOTES}]?")
_MEANING = (
    r"(?:stands?|standing|stood|short|(?:an?|the) (?:acronym|abbreviation|initialism)) (?:for|of) "
)
_EXPLAINED = re.compile(rf"(?:(?:which |is )*{_MEANING}|or |for |i\.e\.,? )?(?:the |an? )?[“\"‘]?")
_STANDS_FOR = re.compile(rf" {_MEANING}(?:the |an? )?[“\"‘]?")
_SUBJECT = re.compile(r"([^\s“\"‘(]+?)[”\"’]?,?(?: \(?which| that| simply| is| are)*$")
_ALTERNATIVE = re.compile(
    rf",(?= (?:or|abbr|also|known|often|comm|call|here|refe)) {_NAMING}[“\"]?"
)
_ALTERNATIVE_SHORT = re.compile(r"(\w[\w&/-]*)(?=[,.;:)”\"\n]| for short)")
_APPOSED = re.compile(r", ([A-Z]{3,8}s?)(?=[,.;)])")
_IS = re.compile(r" (?:(?<=[A-Z] )is (?:the|an?)|(?<=[A-Z] )means(?: the| an?)?) ")
_SERIES = re.compile(r", (?:(?:19|20)\d\d|[A-Z][A-Z\d]+[,)])")  # A citation, or examples.
_LAST_WORD = re.compile(r"[^\s“\"‘(\[/—]+$")
_PHRASE_START = re.compile(r"(?<![A-Z])(?<!St)[.?!][”\"’)]? |[;:=<>|] |[—“\"•]| [–-] ")
_BRACKET = re.compile(r"[()\[\]]")
_WORD_END = re.compile(r"(?<=\w)(?=[^\w'’-]|['’]\W|$)")
_PHRASE_END = re.compile(r"[.;:()”\"—]")
_SURE = 0.35  # A letter's share of the cost, where only the spelling says that it is a definition.
_LEEWAY = 1.1  # Past the allowance, capitals in brackets still more often define than not.
_INITIALS = (
    0.5  # The cost of a long form that is spelt by its initials alone, give or take an "of".
)


class Definition(NamedTuple):
    short: Extent
    long: Extent
    listed: bool = False
    loose: bool = False


def stated_definitions(prose: RunningText) -> Iterator[Definition]:
    for pattern in _BRACKETS:
        for bracket in pattern.finditer(prose.text):
            if found := _bracketed(prose, bracket):
                yield found
    for cue in _ALTERNATIVE.finditer(prose.text):
        if found := _alternative(prose, cue):
            yield found
    for named in _APPOSED.finditer(prose.text):
        if could_be_short(named[1]) and (
            found := _long_before(prose, named.span(1), named.start(), _INITIALS)
        ):
            yield found
    for cue in _IS.finditer(prose.text):
        word = _LAST_WORD.search(prose.before(cue.start(), 12))
        if word and len(word[0]) > 2 and _has_capitals(word[0]):
            short = cue.start() - len(word[0]), cue.start()
            if found := long_after(prose, short, cue.end(), _INITIALS):
                yield found
    for cue in _STANDS_FOR.finditer(prose.text):
        subject = _SUBJECT.search(before := prose.before(cue.start(), 40))
        if subject and could_be_short(subject[1]):
            start = cue.start() - len(before) + subject.start()
            if found := long_after(prose, (start, start + len(subject[1])), cue.end()):
                yield found


def strictly(short: str) -> float:
    return _SURE * len(short)


def long_after(
    prose: RunningText, short: Extent, start: int, most: float | None = None
) -> Definition | None:
    """The first words from `start` that spell the short form best."""
    wording = prose.text[slice(*short)]
    phrase = _PHRASE_END.split(prose.after(start, REACH), maxsplit=1)[0]
    ends = [end.start() for end in _WORD_END.finditer(phrase)][: len(wording) + 5]
    cost, end = min(((whole_cost(wording, phrase[:end]), end) for end in ends), default=(0, 0))
    fits = end and cost <= (allowance(wording) if most is None else most)
    return Definition(short, (start, start + end)) if fits else None


def _bracketed(prose: RunningText, bracket: re.Match[str]) -> Definition | None:
    text, (start, end) = prose.text, bracket.span(1)
    divider = _ITEM_END.search(text, start, end)
    first_end = divider.start() if divider else end
    attached = text[bracket.start() - 1] != " "
    short = _named(text, start, first_end)
    if attached and not (short and _stands_apart(text, short, end)):
        return None
    if short and divider:  # "(RV, relief valve)"
        found = long_after(prose, short, divider.end(), _INITIALS)
        if found and text[found.long[1]] in ",;)]":
            return found
        if "=" in divider[0]:
            return None  # It gives a value, or the meaning of a prefix.
    most = strictly(text[slice(*short)]) if short and _SERIES.match(text, first_end) else None
    if short and (found := _long_before(prose, short, bracket.start(), most)):
        return found
    if found := _explained(prose, bracket.start(), (start, first_end), end):
        return found
    if divider and (short := _named(text, divider.end(), end)):  # "(relief valve, RV)"
        most = strictly(text[slice(*short)])
        found = _long_before(prose, short, first_end, most)
        return found or _long_before(prose, short, bracket.start(), most)
    return None


def _stands_apart(text: str, short: Extent, end: int) -> bool:
    """A missing space is a slip in "valve(RV)", but not in "iron(II)" or "open(FILE)"."""
    wording = text[slice(*short)]
    return (
        wording.isupper()
        and bool(wording.strip("IVX"))
        and len(wording) > 1
        and (text[short[0] - 4 : short[0] - 1].islower() and not text[end + 1].isalnum())
    )


def _named(text: str, start: int, end: int) -> Extent | None:
    """The short form in "hereinafter the “RV”"."""
    if lead := _NAMED.match(text, start, end):
        start = lead.end()
    short = text[start:end].rstrip(f"{_CLOSING_QUOTES}, \xa0")
    if short.count(".") == 1:
        short = short.removesuffix(".")
    return (start, start + len(short)) if could_be_short(short) else None


def _long_before(
    prose: RunningText, short: Extent, end: int, most: float | None = None
) -> Definition | None:
    wording, before = prose.text[slice(*short)], prose.before(end, REACH)
    trimmed = before.rstrip(f" ,®™{_CLOSING_QUOTES}")
    end -= len(before) - len(trimmed)
    phrase = _last_phrase(trimmed if len(before) < REACH else trimmed.partition(" ")[2])
    fit = best_ending(wording, phrase)
    if fit is None:
        return None
    if most is None:
        is_bare = len(wording) > 2 and not wording[1:].islower() and ", " not in phrase[fit.start :]
        most = allowance(wording) + _LEEWAY * is_bare
    if fit.cost > most:
        return None
    long = end - len(phrase) + fit.start, end
    return Definition(short, long, loose=fit.cost > allowance(wording))


def _last_phrase(text: str) -> str:
    """Back to the start of the sentence or clause, or of the brackets that it stands in."""
    depth = 0
    for bracket in reversed(list(_BRACKET.finditer(text))):
        depth += 1 if bracket[0] in ")]" else -1
        if depth < 0:
            text = text[bracket.end() :]
            break
    return _PHRASE_START.split(text)[-1]


def _explained(prose: RunningText, opening: int, first: Extent, end: int) -> Definition | None:
    """ "RV (relief valve)"."""
    before = prose.before(opening - 1, 30)
    word = _LAST_WORD.search(before.rstrip(_CLOSING_QUOTES))
    if not word or len(word[0]) < 2 or word[0].count(".") == 1 or not could_be_short(word[0]):
        return None
    start = opening - 1 - len(before) + word.start()
    lead = _EXPLAINED.match(prose.text, first[0], end)
    long_start = lead.end() if lead else first[0]
    most = _INITIALS if word[0][1:].islower() else allowance(word[0]) - 0.5
    for long_end in (first[1], end):
        long = prose.text[long_start:long_end].rstrip(f".,{_CLOSING_QUOTES}")
        if not long.isupper() and whole_cost(word[0], long) <= most:
            return Definition((start, start + len(word[0])), (long_start, long_start + len(long)))
    return None


def _alternative(prose: RunningText, cue: re.Match[str]) -> Definition | None:
    """ "relief valve, or RV," and "RV, or relief valve,"."""
    named = _ALTERNATIVE_SHORT.match(prose.text, cue.end())
    if named and _has_capitals(named[1]):
        return _long_before(prose, named.span(), cue.start(), strictly(named[1]))
    word = _LAST_WORD.search(prose.before(cue.start(), 15))
    if word and _has_capitals(word[0]):
        short = cue.start() - len(word[0]), cue.start()
        return long_after(prose, short, cue.end(), strictly(word[0]))
    return None


def _has_capitals(word: str) -> bool:
    return sum(map(str.isupper, word)) > 1 and could_be_short(word)
