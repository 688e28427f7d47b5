"""Consistency rules, one module a rule: terms in, findings out."""

from collections.abc import Sequence
from itertools import combinations

from termdesk.checks.acronyms import acronym_findings
from termdesk.checks.capitals import capital_variants
from termdesk.checks.compounds import compound_variants
from termdesk.checks.listed import listed_findings
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Severity
from termdesk.domain.term import Purpose
from termdesk.domain.termbase import Concept

RULES = (compound_variants, capital_variants)


def check(
    analysis: Analysis, documents: Sequence[Document], termbase: Sequence[Concept]
) -> list[Finding]:
    """Findings in reading order, the doubtful last."""
    terms = [term for term in analysis.terms if Purpose.TERMINOLOGY in term.scores]
    findings = [finding for rule in RULES for finding in _distinct(list(rule(terms, documents)))]
    findings += acronym_findings(analysis, documents)
    findings += listed_findings(termbase, analysis, documents)
    return sorted(findings, key=lambda f: (f.severity is Severity.DOUBTFUL, f.occurrences[0]))


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Once "air flow" is reported, "air flow sensor" is not reported again."""
    kept: dict[str, Finding] = {}
    for finding in sorted(
        findings, key=lambda f: (f.severity is Severity.DOUBTFUL, len(f.names[0].key))
    ):
        key = finding.names[0].key
        parts = (key[start:end] for start, end in combinations(range(len(key) + 1), 2))
        if not any(_explains(kept[part], finding) for part in parts if part in kept):
            kept[key] = finding
    return list(kept.values())


def _explains(shorter: Finding, longer: Finding) -> bool:
    forms = {name.wording.removesuffix("s") for name in shorter.names}
    return sum(any(form in name.wording for name in longer.names) for form in forms) > 1
