"""The table of acronyms."""

from collections.abc import Iterator, Sequence

from termdesk.books.sorting import sort_key
from termdesk.checks.acronyms.meanings import meanings_of
from termdesk.domain.acronym import Acronym, AcronymRow, Spelling
from termdesk.domain.document import Document
from termdesk.domain.whereabouts import whereabouts
from termdesk.extract.acronyms import find_acronyms
from termdesk.extract.acronyms.uses import is_countable


def acronym_table(
    documents: Sequence[Document], acronyms: Sequence[Acronym] | None = None
) -> list[AcronymRow]:
    """In alphabetical order. Pass an analysis's `acronyms` to save finding them again."""
    found = find_acronyms(documents) if acronyms is None else acronyms
    ordered = sorted(found, key=lambda acronym: sort_key(acronym.short))
    return [row for acronym in ordered for row in _rows(acronym, documents)]


def _rows(acronym: Acronym, documents: Sequence[Document]) -> Iterator[AcronymRow]:
    count = len(acronym.uses) if is_countable(acronym.short) else None
    if not acronym.expansions:
        first = acronym.uses[0]
        use = Spelling(acronym.short, None, first.place(documents))
        yield AcronymRow(acronym.short, None, count, whereabouts(first, documents), (use,))
    for meaning in meanings_of(acronym):
        spellings = tuple(
            Spelling(e.short_place.text(documents), e.long, e.short_place.place(documents))
            for e in meaning
        )
        short, long, _ = min(spellings, key=lambda spelling: _oddness(spelling, acronym))
        where = whereabouts(meaning[0].short_place, documents)
        yield AcronymRow(short, long, count, where, spellings)


def _oddness(spelling: Spelling, acronym: Acronym) -> tuple[bool, bool]:
    """The singular is best, and a heading's capitals are worst."""
    return (spelling.long or "").isupper(), spelling.short != acronym.short
