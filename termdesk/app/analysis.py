"""Finds the terms and inconsistencies in a set of documents."""

from collections.abc import Callable, Sequence, Set
from pathlib import Path

from termdesk.app.reading import DocumentSet
from termdesk.bundled import TERM_MODELS
from termdesk.checks import check
from termdesk.domain.finding import Finding
from termdesk.domain.term import Method, Term
from termdesk.extract.model_folder import check_model
from termdesk.store.cache import CacheEntry, Extraction

Progress = Callable[[str, float], None]  # What is being done, and the share of the whole job.
_PATTERNS_SHARE = 0.55


def find_terms(
    found: DocumentSet,
    method: Method = Method.COMBINED,
    *,
    model: Path | None = None,
    sought: Set[str] = frozenset(),
    use_cache: bool = True,
    progress: Progress = lambda *_: None,
    on_draft: Callable[[list[Term]], None] | None = None,
) -> list[Term]:
    """`sought` are keys to return however low they rank; `on_draft` gets the pattern results."""
    check_model(model := model or TERM_MODELS)
    entry = CacheEntry(found.documents, method, model) if use_cache and not found.locked else None
    cached = entry.load() if entry else None
    if cached and sought <= cached.sought | {term.key for term in cached.terms}:
        return cached.terms
    progress("Finding terms", 0)
    from termdesk.extract.extractor import Extractor  # Slow to import, and a cache hit skips it.

    share = _PATTERNS_SHARE if method is Method.COMBINED else 1
    extractor = Extractor(
        found.documents, model, sought, lambda x: progress("Finding terms", share * x)
    )
    if method is Method.PATTERNS:
        terms = extractor.pattern_terms()
    else:
        if on_draft:
            on_draft(extractor.pattern_terms())
        terms = extractor.combined_terms(lambda x: progress("Refining", share + (1 - share) * x))
    if entry:
        entry.save(Extraction(terms, frozenset(sought)))
    return terms


def find_inconsistencies(terms: Sequence[Term], found: DocumentSet) -> list[Finding]:
    return check(terms, found.documents)
