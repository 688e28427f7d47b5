"""What the checks must know of each mention's position, so as not to cry wolf."""

import numpy as np

from termdesk.arrays import Bools, Ints
from termdesk.domain.document import BlockKind
from termdesk.domain.term import Context
from termdesk.extract.candidates import Candidates
from termdesk.extract.context import Surroundings

_LONGEST_FRAGMENT = 14  # Words. Longer text with no full stop is a run of labels, not a sentence.
_CROWDED_WITH_CAPITALS = 0.3


def contexts(found: Candidates, around: Surroundings, nested: Bools) -> Ints:
    prose = found.prose
    noun = prose.tagged("NOUN", "PROPN")
    ends_phrase = prose.tagged("ADP", "AUX", "SCONJ", "DET", "PRON", "VERB_S", "VERB_PAST")
    ends_phrase |= prose.among(".", ";", "?", "!")
    quoted = _quoted(found)
    capital = prose.capitalised
    free_capital = capital[found.start] & ~around.forced_capital
    free_capital |= capital[found.end - 1] & (found.end - found.start > 1)
    named = free_capital & ~prose.acronym_like[found.start] & ~prose.shouted[found.start]
    flags = {
        Context.NESTED: nested,
        Context.BEFORE_NOUN: around.after(noun) & ~around.plural,
        Context.ENDS_PHRASE: around.after(ends_phrase) | (around.words_after == 0),
        Context.FORCED_CAPITAL: around.forced_capital | around.before(prose.among(";", "(")),
        Context.TITLED: around.titled | quoted | _among_labels(found),
        Context.PLURAL: around.plural,
        Context.STARTS_WITH_ADJECTIVE: prose.tagged("ADJ", "ADV", "ADP", "NUM")[found.start],
        Context.AFTER_DETERMINER: around.before(prose.tagged("DET") | prose.among("its", "your")),
        Context.QUOTED: quoted,
        Context.IN_NAME: named & around.titled & ~around.in_heading,
    }
    return np.asarray(sum(where * flag.value for flag, where in flags.items()))


def _quoted(found: Candidates) -> Bools:
    """In a quotation or square brackets, where titles and other people's words go."""
    prose = found.prose
    straight, spaced = prose.among('"'), prose.start > np.roll(prose.end, 1)
    opens = prose.among("“", "[") | (straight & (spaced | np.roll(prose.among("("), 1)))
    marks = opens | straight | prose.among("”", "]")
    last = np.maximum.accumulate(np.arange(len(prose)) * marks)[found.start]
    set_apart = prose.in_blocks(lambda block: block.kind is BlockKind.QUOTATION)[found.start]
    return np.asarray(opens[last] & (prose.block[last] == prose.block[found.start]) | set_apart)


def _among_labels(found: Candidates) -> Bools:
    prose = found.prose
    length, last = np.diff(prose.sentence_starts), prose.sentence_starts[1:] - 1
    finished = prose.among(".", "?", "!", ":", ";", ")", "”", '"')[last]
    capitals = np.bincount(prose.sentence, prose.where(str.istitle))
    crowded = capitals > _CROWDED_WITH_CAPITALS * length
    return np.asarray((length > _LONGEST_FRAGMENT) & (crowded | ~finished))[
        prose.sentence[found.start]
    ]
