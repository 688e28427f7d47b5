"""Finds names in the text itself, so that a slip of the tagger cannot make a term seem missing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from termdesk.checks.house.lexicon import Entry, Lexicon
from termdesk.domain.term import Occurrence
from termdesk.domain.termbase import Concept
from termdesk.language.habits import Capitals
from termdesk.language.running_text import RunningText
from termdesk.language.wording import term_key


def uses_of(names: Iterable[str], prose: RunningText) -> dict[str, list[Occurrence]]:
    """By name, in reading order: in either number, with any hyphens, and inside longer names."""
    lexicon = Lexicon(Entry(name, Capitals.OWN, Concept(name)) for name in set(names))

    @cache
    def spelt(text: str) -> list[str]:
        found = (reading.entry.wording for reading in lexicon.readings(text))
        return [name for name in found if not (_is_initials(name) and text[1:].islower())]

    uses: dict[str, list[Occurrence]] = defaultdict(list)
    for offset, line in zip(prose.starts, prose.lines, strict=False):
        for start, end in lexicon.spans(line):
            for name in spelt(line[start:end]):
                uses[name].append(prose.occurrence(offset + start, offset + end))
    return uses


def _is_initials(name: str) -> bool:
    """A ram is no RAM, though Jira is JIRA."""
    return name.isupper() and term_key(name).isupper() and " " not in name
