"""What the reader is told of a term at a glance: its definition, and the terms around it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from termdesk.app import glossary, review
from termdesk.app.catalogue import Catalogue
from termdesk.domain.document import Document
from termdesk.domain.term import Purpose, Term
from termdesk.language.wording import term_key

if TYPE_CHECKING:
    from termdesk.books.glossary.draft import Draft

_MOST_RELATED = 6
_LONGEST_NAME = 6  # Words.
_LONGEST_DEFINITION = 500  # Characters.
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")


class Phrase(NamedTuple):
    text: str
    key: str | None = None  # The term that it names.


class Hint(NamedTuple):
    definition: Sequence[Phrase]
    related: Sequence[Term]


def hint(
    term: Term,
    catalogue: Catalogue,
    purpose: Purpose,
    decisions: review.Decisions,
    documents: Sequence[Document],
    draft: "Draft | None",
) -> Hint:
    """Only terms on the list are linked. Related are its other names, and those defined by it."""

    def is_listed(key: str) -> bool:
        other = catalogue.term(key)
        return other is not None and review.is_selected(other, purpose, decisions)

    text = quoted_definition(term.key, catalogue, decisions, documents, draft)
    if len(text) > _LONGEST_DEFINITION:
        text = text[:_LONGEST_DEFINITION] + "…"
    phrases = list(_phrases(text, term.key, is_listed))
    named = {term.key, *(phrase.key for phrase in phrases)}
    listing = catalogue.listings[purpose]
    likely = map(catalogue.terms.__getitem__, listing.ranking.order[: listing.length].tolist())
    others = chain(likely, filter(None, map(catalogue.term, decisions)))
    keys = dict.fromkeys([*term.aliases, *filter(is_listed, _defined_by(term, others))])
    related = (other for key in keys if key not in named and (other := catalogue.term(key)))
    return Hint(phrases, list(islice(related, _MOST_RELATED)))


def quoted_definition(
    key: str,
    catalogue: Catalogue,
    decisions: review.Decisions,
    documents: Sequence[Document],
    draft: "Draft | None",
) -> str:
    """As the glossary has it. Until a draft knows the term, its whole sentence stands in."""
    term, decision = catalogue.term(key), decisions.get(key)
    if draft and (term is None or key in draft.terms):
        found = glossary.definition(draft, decisions, key)
        return found.text if found else ""
    sentence = term.definition.text(documents) if term and term.definition else ""
    return (decision and decision.definition) or sentence


def _phrases(text: str, own: str, is_listed: Callable[[str], bool]) -> Iterator[Phrase]:
    words, done = list(_WORD.finditer(text)), 0
    for first, word in enumerate(words):
        for last in reversed(words[first : first + _LONGEST_NAME]) if word.start() >= done else ():
            key = term_key(name := text[word.start() : last.end()])
            if (key == own or is_listed(key)) and not re.search("[,;:.()] ", name):
                yield Phrase(text[done : word.start()])
                yield Phrase(name, None if key == own else key)
                done = last.end()
                break
    if text[done:]:
        yield Phrase(text[done:])


def _defined_by(term: Term, others: Iterable[Term]) -> Iterator[str]:
    starts: dict[tuple[int, int], list[int]] = {}
    for use in term.occurrences(nested=True):
        starts.setdefault(use[:2], []).append(use.start)
    for other in others:
        if (at := other.definition) and any(at.start <= s < at.end for s in starts.get(at[:2], ())):
            yield other.key
