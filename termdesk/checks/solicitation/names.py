"""Tells a name from a run of words that only looks like one to the tagger."""

import re
from collections.abc import Iterator

from termdesk.domain.term import Term
from termdesk.language.dictionary import function_words, is_ordinary, usage
from termdesk.language.english import noun_fields, word_list, zipf
from termdesk.language.wording import singular

_NO_NAME = re.compile(
    r"['’]s?(?: |$)|XXX|_|\(|^\W|^\d+ |^\d+$|[ap]\.m\.|Table of Contents|"
    r"\b(?i:appendix|attachment|section|factor|exhibit) [A-Z\d]\b"
)
_LINKING = ("using", "showing", "offering", "following", "including", "regarding", "providing")
_STANDARD = re.compile(
    r"\b(?:Section 5\d\d|(?!(?:D?FARS?|CFR|USC|CLIN|SIN|RF[PQ]|NAICS)\b)"
    r"([A-Z]{3,5})(?:[ /-][A-Z]{2,4})?[ -]\d{3,5}(?:[-.]\d+)*[A-Z]?)\b"
)
_QUOTED_TITLE = re.compile(r"[“\"]([A-Z][a-z]+(?: (?:of |to |for )?[A-Z][a-z]+){1,4})[.,]?[”\"]")
_ONE_OR_MORE = re.compile(r"\b([A-Za-z]{3,30} [a-z]{3,30})\(s\)")
_INITIALS = ("IT", "US")  # In lower case they are only pronouns.
_LONGEST_INITIALS = 6
_MONTH = re.compile("JAN|FEB|APR|JUN|JUL|AUG|SEP|OCT|NOV|DEC")


def could_be_name(name: str) -> bool:
    rest = name.lower().split()[1:]
    if rest and (is_filler(name.split()[0]) or is_participle(rest[-1]) or set(rest) & {*_LINKING}):
        return False
    if rest and name.islower() and singular(rest[-1]) in word_list("empty-heads"):
        return False
    return not _NO_NAME.search(name)


def set_names(text: str) -> Iterator[str]:
    """Names that no pattern of tags finds: ISO 9001, “Definition of Done”, test instance(s)."""
    for found in _STANDARD.finditer(text):
        if not (found[1] and (_MONTH.match(found[1]) or usage(found[1].lower()).noun > 4)):
            yield found[0]
    yield from filter(could_be_name, _QUOTED_TITLE.findall(text))
    for name in _ONE_OR_MORE.findall(text):
        if could_be_name(name) and all(map(is_noun, name.lower().split())):
            yield name


def is_noun(word: str) -> bool:
    if not any(shares := usage(word)):
        return word in noun_fields() or not word.endswith(("ing", "ed", "ly")) or "-" in word
    return word == "of" or shares.noun >= max(shares[1:]) - 3 * bool(shares.noun)


def is_participle(word: str) -> bool:
    """ "Testing" names something, and "including" only links."""
    is_thing = (usage(word).noun > 1 or word in noun_fields()) and word not in _LINKING
    return word.endswith("ing") and word[:-3].isalpha() and zipf(word) > 3 and not is_thing


def as_written(term: Term) -> str:
    """The headword, unless that has lost only some of its capitals."""
    name = term.headword
    if name.isupper() and len(name) > _LONGEST_INITIALS and is_ordinary(name.lower()):
        return name.lower()
    if name in term.forms or name.islower():
        return name
    form = min(term.forms, key=str.isupper)
    return form.lower() if form.isupper() and " " in form else form


def is_filler(word: str) -> bool:
    lower = word.lower()
    return word not in _INITIALS and (
        lower in function_words() or lower in word_list("empty-modifiers")
    )
