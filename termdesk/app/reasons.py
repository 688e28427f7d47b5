"""Says why a term was chosen."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.term import Term, Trait


def reason(term: Term, documents: Sequence[Document]) -> str:
    """For example "defined on p. 41; 23 uses; rare in general English"."""
    uses = "1 use" if term.count == 1 else f"{term.count:,} uses"
    # The classifier's bare opinion is worth giving only when there is nothing to check.
    shown = [t for t in term.traits if t is not Trait.SPECIALISED or len(term.traits) == 1]
    return "; ".join([*_defined(term, documents), uses, *shown])


def _defined(term: Term, documents: Sequence[Document]) -> list[str]:
    if term.definition is None:
        return []
    place = term.definition.place(documents)
    where = f" on p. {place.page}" if place.page else f" on line {place.line}" if place.line else ""
    if len(documents) > 1 or place.path != documents[0].path:
        where += f" {'of' if where else 'in'} {place.path.name}"
    return [f"defined{where or ' in the text'}"]
