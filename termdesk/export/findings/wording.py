"""What every report says about a rule and about a place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Occurrence
from termdesk.language.rewording import Reworder

LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.DOUBTFUL: "note"}
_TITLES = {
    Rule.LISTED: "Against the term list",
    Rule.CHOSEN: "Not the chosen name",
    Rule.HYPHENATION: "With and without a hyphen",
    Rule.SPACING: "As one word and as two",
    Rule.CAPITALS: "Different capitals",
    Rule.ACCENTS: "With and without accents",
    Rule.PLURALS: "Different plurals",
    Rule.DIALECT: "British and American spelling",
    Rule.TYPO: "Likely typo",
    Rule.WORD_ORDER: "Words in a different order",
    Rule.DROPPED_WORD: "A word left out",
    Rule.DERIVATION: "Different forms of a word",
    Rule.SYNONYM: "Different names",
    Rule.UNDEFINED_ACRONYM: "Acronym never defined",
    Rule.EARLY_ACRONYM: "Acronym used before it is defined",
    Rule.REDEFINED_ACRONYM: "Acronym defined twice",
    Rule.AMBIGUOUS_ACRONYM: "Acronym with two meanings",
    Rule.UNUSED_ACRONYM: "Acronym defined but not used",
    Rule.RESPELT_ACRONYM: "Acronym spelt out again",
}
_UP_TO_SENTENCE = re.compile(r".*[a-z)”\"][.!?] (?=[A-Z“\"]|$)")
_SENTENCE_END = re.compile(r"[.!?][”\")]?(?= [A-Z“\"])")


class Remark(NamedTuple):
    """One place to change."""

    use: Occurrence
    suggestion: str | None  # The preferred name, as it would be written there.


def title(rule: Rule) -> str:
    return _TITLES.get(rule) or rule.replace("-", " ").capitalize()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def remarks(finding: Finding, reworder: Reworder) -> Iterator[Remark]:
    for use, rewording in reworder.of_finding(finding):
        yield Remark(use, rewording.name if rewording else None)


def advice(finding: Finding, text: str, suggestion: str | None) -> str:
    """A sentence that stands for the finding at one place."""
    if not suggestion or suggestion == text:
        return f"{title(finding.rule)}: “{text}”."
    if finding.severity is Severity.ERROR:
        return f"Change “{text}” to “{suggestion}”."
    return f"Consider “{suggestion}” for “{text}”."


def excerpt(text: str, start: int, end: int, reach: int = 40) -> tuple[str, str, str]:
    """The words, between as much of their sentence as lies within reach."""
    lead, rest = text[max(start - reach, 0) : start], text[end : end + reach]
    if earlier := _UP_TO_SENTENCE.match(lead):
        lead = lead[earlier.end() :]
    elif start > reach:
        lead = "…" + lead.partition(" ")[2]
    if stop := _SENTENCE_END.search(rest):
        rest = rest[: stop.end()]
    elif end + reach < len(text):
        rest = rest.rpartition(" ")[0] + "…"
    return lead, text[start:end], rest


def with_context(message: str, block_text: str, use: Occurrence) -> str:
    """For a place that has no line, and so must be searched for."""
    return f"{message} In “{''.join(excerpt(block_text, use.start, use.end))}”"
