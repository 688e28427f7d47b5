"""One side's share of a set that was analysed as a whole."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace

from termdesk.domain.acronym import Acronym
from termdesk.domain.analysis import Analysis
from termdesk.domain.document import Document
from termdesk.domain.term import PACKED_OCCURRENCE, Context, Occurrence, Term


def side(
    analysis: Analysis, documents: Sequence[Document], numbers: Set[int]
) -> tuple[Analysis, list[Document]]:
    """The other side's documents are emptied, not dropped, so occurrences keep their numbers."""
    if len(numbers) == len(documents):
        return analysis, list(documents)
    terms = list(_terms(analysis.terms, documents, numbers))
    keys = {term.key for term in terms}
    pairs = [pair for pair in analysis.pairs or () if keys >= {pair.usual, pair.other}]
    acronyms = acronyms_where(analysis.acronyms, lambda use: use.document in numbers)
    own = [d if n in numbers else replace(d, blocks=()) for n, d in enumerate(documents)]
    return Analysis(terms, acronyms, pairs), own


def acronyms_where(
    acronyms: Sequence[Acronym], is_wanted: Callable[[Occurrence], bool]
) -> list[Acronym]:
    return [
        Acronym(a.short, uses, tuple(e for e in a.expansions if is_wanted(e.short_place)))
        for a in acronyms
        if (uses := tuple(filter(is_wanted, a.uses)))
    ]


def _terms(terms: Sequence[Term], documents: Sequence[Document], own: Set[int]) -> Iterator[Term]:
    for term in terms:
        everywhere = list(term.occurrences(nested=True))
        uses = [use for use in everywhere if use.document in own]
        if len(uses) == len(everywhere):
            yield term
        elif uses:
            forms = [form for form, _ in Counter(u.text(documents) for u in uses).most_common()]
            # The name must be this side's spelling, where the other side's is commoner.
            is_own = any(form.lower() == term.name.lower() for form in forms)
            plain = (u for u in uses if not u.context & (Context.FORCED_CAPITAL | Context.TITLED))
            name = next(plain, uses[0]).text(documents)
            yield replace(
                term,
                name=term.name if is_own else name,
                headword=term.headword if is_own else name,
                forms=tuple(forms),
                count=sum(not use.context & Context.NESTED for use in uses),
                packed_occurrences=b"".join(PACKED_OCCURRENCE.pack(*use) for use in uses),
                definition=term.definition
                if term.definition and term.definition[0] in own
                else None,
            )
