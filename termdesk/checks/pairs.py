"""Turns pairs of terms that may name one thing into groups of rival names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from termdesk.checks.rivals import (
    MOST_NAMES,
    Use,
    leading_words,
    name_of,
    own_uses,
    reason_of,
    rival_finding,
)
from termdesk.domain.analysis import Analysis, Likeness, Pair
from termdesk.domain.document import Document
from termdesk.domain.finding import SURE_ENOUGH, Finding, Name, Rule
from termdesk.domain.term import Context, Occurrence, Term
from termdesk.language.english import word_list
from termdesk.language.wording import singular

_RULES = {
    Likeness.DIALECT: (Rule.DIALECT, "British and American spellings"),
    Likeness.TYPO: (Rule.TYPO, "One letter apart, so one may be a slip"),
    Likeness.WORD_ORDER: (Rule.WORD_ORDER, "The same words in another order"),
    Likeness.DROPPED_WORD: (Rule.DROPPED_WORD, "The same name with a word left out"),
    Likeness.DERIVATION: (Rule.DERIVATION, "The same name with another form of one word"),
    Likeness.SWAPPED_WORD: (Rule.SYNONYM, "One word is swapped for another of like meaning"),
    Likeness.OTHER_NAME: (Rule.SYNONYM, "These can mean the same, and are used alike"),
}
_DECLARED = "The text says that these are one thing, and goes on to use both"
_DIALECT_SURE, _MAY_DIFFER = 0.95, 0.4
_TRUST = 0.7
_ALSO_CALLED = re.compile(
    r"(?:(?:also|sometimes|often|formerly|otherwise|commonly) (?:\w+ )?"
    r"(?:called|termed|named|known as|referred to as)|aka|a\.k\.a\.) (?:an? |the )?$"
)
_REACH = 50


class Link(NamedTuple):
    names: tuple[Name, Name]
    rule: Rule
    reason: str
    confidence: float

    def finding(self, *more: Name) -> Finding:
        return rival_finding(self.rule, self.confidence, self.reason, (*self.names, *more))


def pair_findings(analysis: Analysis, documents: Sequence[Document]) -> list[Finding]:
    """One for each pair. `grouped` joins them, once those that repeat another have gone."""
    return [link.finding() for link in _links(analysis, documents)]


def grouped(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Sure findings that share a name become one. A doubtful one never joins them."""
    groups: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: -finding.confidence):
        joined = {id(g): g for name in finding.names if (g := groups.get(name.key))}
        members = [*(member for group in joined.values() for member in group), finding]
        keys = {name.key for member in members for name in member.names}
        if finding.confidence >= SURE_ENOUGH and len(keys) <= MOST_NAMES:
            groups |= dict.fromkeys(keys, members)
        elif not (len(joined) == 1 and all(name.key in groups for name in finding.names)):
            yield finding
    for members in {id(group): group for group in groups.values()}.values():
        best = max(members, key=lambda member: member.confidence)
        names = {name.key: name for member in members for name in member.names}
        kinds = {member.rule for member in members}
        reason = reason_of(best) if len(kinds) == 1 else "Used for one thing"
        rule = best.rule if len(kinds) == 1 else Rule.SYNONYM
        yield rival_finding(rule, best.confidence, reason, names.values())


def _links(analysis: Analysis, documents: Sequence[Document]) -> Iterator[Link]:
    terms = {term.key: term for term in analysis.terms}
    uses = cache(lambda key: _plain_uses(terms[key], documents))
    chances = {frozenset(pair[:2]): pair for pair in _declared(terms)}
    chances |= {frozenset(pair[:2]): pair for pair in analysis.pairs or ()}
    for pair in chances.values():
        rule, reason = _RULES[pair.likeness]
        usual, other = _apart(uses(pair.usual), uses(pair.other))
        if pair.other in terms[pair.usual].aliases:
            usual, other, reason = usual, _beyond_introduction(other, usual), _DECLARED
        if usual and other and not _names_of_their_own(usual, other, rule):
            names = name_of(pair.usual, usual), name_of(pair.other, other)
            confidence = (
                _dialect_confidence(names) if rule is Rule.DIALECT else _tempered(pair.chance)
            )
            yield Link(names, rule, reason, confidence)


def _plain_uses(term: Term, documents: Sequence[Document]) -> list[Use]:
    """Without phrases that only share its key, as "consumer’s goods" does with "consumer goods"."""
    lead = leading_words(term.name)
    uses = (use for use in own_uses(term, documents) if leading_words(use.text) == lead)
    return [use for use in uses if not _is_introduced(use.occurrence, documents)]


def _is_introduced(use: Occurrence, documents: Sequence[Document]) -> bool:
    text = documents[use.document].blocks[use.block].text
    return bool(_ALSO_CALLED.search(text, max(use.start - _REACH, 0), use.start))


def _declared(terms: Mapping[str, Term]) -> Iterator[Pair]:
    """The writer knows of these, so they are doubtful unless the pair model is surer."""
    for term in terms.values():
        for alias in term.aliases:
            if alias in terms and (term.count, alias) > (terms[alias].count, term.key):
                yield Pair(term.key, alias, Likeness.OTHER_NAME, _MAY_DIFFER)


def _apart(ones: list[Use], others: list[Use]) -> tuple[list[Use], list[Use]]:
    """Without the uses of each that are only part of the other."""

    def outside(inner: list[Use], outer: list[Use]) -> list[Use]:
        extents = defaultdict(list)
        for _, found in outer:
            extents[found[:2]].append((found.start, found.end))
        return [
            use
            for use in inner
            if not any(
                start <= use.occurrence.start and use.occurrence.end <= end
                for start, end in extents.get(use.occurrence[:2], ())
            )
        ]

    return outside(ones, others), outside(others, ones)


def _beyond_introduction(alias: list[Use], usual: list[Use]) -> list[Use]:
    together = {use.occurrence[:2] for use in usual}
    return [use for use in alias if use.occurrence[:2] not in together]


def _names_of_their_own(usual: list[Use], other: list[Use], rule: Rule) -> bool:
    """The Labour Party keeps its spelling in a book about labor."""
    proper = [all(_is_proper(use) for use in uses) for uses in (usual, other)]
    return proper[0] != proper[1] and (rule is Rule.DIALECT or proper[1])


def _is_proper(use: Use) -> bool:
    return use.is_(Context.IN_NAME)


def _tempered(chance: float) -> float:
    """The model learnt mostly from planted variants, and real ones are less often clear."""
    return round(min(chance, SURE_ENOUGH + _TRUST * (chance - SURE_ENOUGH)), 3)


def _dialect_confidence(names: Sequence[Name]) -> float:
    one, other = ({singular(word) for word in name.wording.lower().split()} for name in names)
    return _MAY_DIFFER if (one ^ other) & word_list("two-meanings") else _DIALECT_SURE
