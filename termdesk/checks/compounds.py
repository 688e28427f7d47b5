"""Compounds that are open in one place, and hyphenated or closed in another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from termdesk.checks.rivals import Use, rival_finding
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Context, Term

_JOINT = re.compile("[ ‐‑–-]")
# Numbers and symbols follow rules of their own: "a 10-year plan for 10 years".
_WORDS = re.compile(r"(?:[A-Za-zÀ-ž]+[ ‐‑–-])*[A-Za-zÀ-ž]{2,}")
_COUNTED = re.compile(r"(?i)(?:one|two|three|four|five|six|seven|eight|nine|ten)\b")


def compound_variants(terms: Iterable[Term], documents: Sequence[Document]) -> Iterator[Finding]:
    for term in terms:
        if len(term.forms) == 1 or len(set(map(_joints, term.forms))) == 1:
            continue
        ways: dict[str, list[Use]] = defaultdict(list)
        for occurrence in term.occurrences(nested=True):
            if _WORDS.fullmatch(text := occurrence.text(documents)):
                ways[_joints(text)].append(Use(text, occurrence))
        for severity in Severity:
            if rivals := _rivals(ways, severity):
                hyphens = {joints.count("-") for joints in rivals}
                rule = Rule.HYPHENATION if len(hyphens) > 1 else Rule.SPACING
                yield rival_finding(rule, severity, term, map(list, rivals.values()))
                break


def _joints(wording: str) -> str:
    return "".join(" " if joint == " " else "-" for joint in _JOINT.findall(wording))


def _rivals(ways: dict[str, list[Use]], severity: Severity) -> dict[str, set[Use]]:
    """The uses that clash, by the way that they are written."""
    rivals: dict[str, set[Use]] = defaultdict(set)
    for tight, loose in combinations(sorted(ways, key=lambda way: (len(way), way.count(" "))), 2):
        if not _same_letters(ways[tight][0].text, ways[loose][0].text):
            continue
        if len(tight) == len(loose):
            clashes = list(_hyphen_clashes(ways[tight], ways[loose]))
        else:
            opened = loose.count(" ") > tight.count(" ")
            certain = not (opened and _may_differ(ways[tight], ways[loose]))
            clashes = [(ways[tight], ways[loose])] * (certain or severity is Severity.DOUBTFUL)
        for ones, others in clashes:
            rivals[tight].update(ones)
            rivals[loose].update(others)
    return rivals


def _same_letters(one: str, other: str) -> bool:
    """Only the last word may differ in number: "sales force" is not "saleforce"."""
    joined = _JOINT.sub("", one).casefold(), _JOINT.sub("", other).casefold()
    leads = ("".join(_JOINT.split(text)[:-1]).casefold() for text in (one, other))
    return all(letters.startswith(lead) for lead in leads for letters in joined)


def _hyphen_clashes(
    hyphenated: list[Use], opened: list[Use]
) -> Iterator[tuple[list[Use], list[Use]]]:
    """Both ways in the same position. "A long-term plan" and "in the long term" are both right."""
    for position in (Context.BEFORE_NOUN, Context.ENDS_PHRASE):
        ones, others = ([u for u in uses if u.is_(position)] for uses in (hyphenated, opened))
        # "The effect is long-term" is not the noun phrase of "in the long term" either.
        parts_of_speech_differ = position is Context.ENDS_PHRASE and _mostly_adjectival(opened)
        if ones and others and not (parts_of_speech_differ or _COUNTED.match(ones[0].text)):
            yield ones, others


def _may_differ(closed: list[Use], opened: list[Use]) -> bool:
    """A dark room is not a darkroom, and "Robert S" is not "Roberts"."""
    words = [use.text.split() for use in opened]
    is_name = all(parts[-1][0].isupper() for parts in words) and closed[0].text[1:].islower()
    return is_name or min(map(len, words[0])) < 2 or _mostly_adjectival(opened)


def _mostly_adjectival(uses: list[Use]) -> bool:
    return sum(use.is_(Context.STARTS_WITH_ADJECTIVE) for use in uses) > len(uses) / 2
