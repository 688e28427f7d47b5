"""Finds the sentence that defines each term, if there is one."""

import re

import numpy as np

from termdesk.arrays import Bools, Floats, Ints, run_starts
from termdesk.extract.candidates import Candidates
from termdesk.extract.context import Surroundings

_CONVINCING = -2.0  # Log odds.
_STATED_BONUS = 2.5
_FEWEST_WORDS = 3
_MOST_WORDS_LEANING = 12
_DEFINITIONS = re.compile(r"glossary|definitions|terminology|\bterms\b", re.IGNORECASE)


def defining_sentences(found: Candidates, around: Surroundings, introduces: Floats) -> Ints:
    """For each candidate, a row of first and past-the-last word; both 0 if it is undefined.

    `introduces` is log odds for each mention.
    """
    prose = found.prose
    listed = _listed(found, around)
    sentence = prose.sentence[found.start] + listed
    lengths = np.append(np.diff(prose.sentence_starts), 0)
    usable = (lengths[sentence] - (found.end - found.start) * ~listed >= _FEWEST_WORDS) & (
        ~around.in_heading | listed
    )
    usable &= ~prose.among("?")[prose.sentence_starts[prose.sentence[found.start] + 1] - 1]
    stated = _stated(found, around) | listed
    scores = introduces + _STATED_BONUS * (stated.astype(int) + around.emphasised + 4 * listed)
    # "This is called a bracket expression" means nothing without the sentence before it.
    opening = prose.sentence_starts[prose.sentence[found.start]]
    leans = prose.among("this", "these", "such", "that", "it", "they", "those")[opening]
    leans &= lengths[sentence] - (found.end - found.start) <= _MOST_WORDS_LEANING
    usable &= ~(leans & run_starts(prose.block)[opening])
    scores = np.where(usable & (stated | (scores >= _CONVINCING)), scores, -np.inf)
    best = found.best(scores.astype(np.float32))
    extents = np.column_stack([sentence - leans, sentence + 1])[best]
    return np.asarray(prose.sentence_starts[extents * np.isfinite(scores[best])[:, None]])


def _stated(found: Candidates, around: Surroundings) -> Bools:
    """The sentence says outright that it is naming or defining the mention."""
    prose = found.prose
    article = prose.among("a", "an", "the")
    lead = around.before(article | prose.among("“", '"')).astype(int)
    lead += (lead == 1) & around.before(article, 2)
    naming = prose.among("called", "termed", "term") | (
        prose.among("as") & np.roll(prose.among("known", "to", "defined"), 1)
    )
    named = naming.take(found.start - lead - 1, mode="clip") & (around.words_before > lead)

    be = prose.among("is", "are")
    opening = article | prose.among("any", "one", "defined", "when") | prose.tagged("NOUN_PLURAL")
    defining = prose.among("means", "denotes", "refers", "refer") | (be & np.roll(opening, -1))
    # An acronym in brackets, or a closing quote, may come between.
    aside = 3 * (around.after(prose.among("(")) & around.after(prose.among(")"), 3))
    aside += around.after(prose.among("”", '"'))
    subject = (around.words_before == lead) | prose.among(",").take(
        found.start - lead - 1, mode="clip"
    )
    defined = subject & defining.take(found.end + aside, mode="clip") & (around.words_after > aside)
    return np.asarray((named & ~around.before_noun & ~around.after(prose.among("of"))) | defined)


def _listed(found: Candidates, around: Surroundings) -> Bools:
    """The mention stands alone in a list of definitions, so the next sentence is its meaning."""
    prose = found.prose
    in_list = prose.under_heading(_DEFINITIONS)[found.start]
    alone = (around.words_before == 0) & (around.words_after <= around.after(prose.among(".", ":")))
    following = prose.sentence_starts[prose.sentence[found.start] + 1]
    explained = ~prose.in_heading.take(following, mode="clip") & (following < len(prose))
    return np.asarray(alone & in_list & explained & ~around.in_heading)
