"""A term list as a table, one concept a row."""

from collections.abc import Sequence

from termdesk.domain.termbase import Concept
from termdesk.export.spreadsheet import Sheet
from termdesk.language.listed_names import join_names

_ALWAYS = ("Use", "Don't use", "Also allowed", "Acronyms", "Definition", "Source")


def sheet(concepts: Sequence[Concept]) -> Sheet:
    """The rarer columns appear only if some concept fills them."""
    rows = list(map(_row, concepts))
    header = [name for name in _row(Concept(None)) if name in _ALWAYS or any(r[name] for r in rows)]
    return Sheet("Terms", header, [[row[name] for name in header] for row in rows])


def _row(concept: Concept) -> dict[str, str | None]:
    return {
        "Use": join_names(filter(None, (concept.preferred, *concept.alternatives))),
        "Don't use": join_names(concept.deprecated),
        "Also allowed": join_names(concept.admitted),
        "Acronyms": join_names(concept.acronyms),
        "Definition": concept.definition,
        "Source": concept.source,
        "See also": join_names(concept.related),
        "Note": concept.note,
        "Regular expressions": "\n".join(concept.patterns),
        "Match case": "yes" if concept.match_case else None,
    }
