"""Consistency rules, one module a rule: terms in, findings out."""

from collections.abc import Iterable, Sequence, Set

from termdesk.checks.acronyms import acronym_findings
from termdesk.checks.capitals import capital_variants
from termdesk.checks.compounds import compound_variants
from termdesk.checks.groups import grouped
from termdesk.checks.listed import listed_findings
from termdesk.checks.overlaps import distinct
from termdesk.checks.pairs import pair_findings
from termdesk.checks.spellings import accent_variants, modifier_variants, plural_variants
from termdesk.checks.words import word_findings
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Purpose
from termdesk.domain.termbase import Concept
from termdesk.language.wording import term_key

# Each compares the ways in which one term is written.
RULES = (compound_variants, capital_variants, accent_variants, modifier_variants, plural_variants)


def check(
    analysis: Analysis, documents: Sequence[Document], termbase: Sequence[Concept]
) -> list[Finding]:
    terms = {term.key: term for term in analysis.terms if Purpose.TERMINOLOGY in term.scores}

    findings = [f for rule in RULES for f in distinct(list(rule(terms.values(), documents)), terms)]
    findings += grouped(distinct(list(pair_findings(analysis, documents)), terms))
    findings += list(word_findings(terms, documents, findings))
    findings += acronym_findings(analysis, documents)
    listed = {term_key(name) for c in termbase for name in (*c.allowed, *c.deprecated)}
    guesses = (finding for finding in findings if not _list_answers(finding, listed))
    return ranked([*listed_findings(termbase, documents), *guesses])


def _list_answers(finding: Finding, listed: Set[str]) -> bool:
    """The list says how its own names are written, and which of them are one thing."""
    could = finding.rule.compares_names or finding.rule is Rule.UNDEFINED_ACRONYM
    return could and all(name.key in listed for name in finding.names)


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """The surest first; then in reading order."""
    order = list(Severity).index
    return sorted(findings, key=lambda f: (order(f.severity), -f.confidence, f.occurrences, f.key))
