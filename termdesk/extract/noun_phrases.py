"""Every whole noun phrase of a text, however plain or rare."""

from collections.abc import Iterator, Sequence

import numpy as np

from termdesk.domain.comparison import PhraseWord
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence
from termdesk.extract.prose import read_prose
from termdesk.language.masking import MASK

_LONGEST = 12  # Words. Any more are a list without commas.


def noun_phrases(documents: Sequence[Document]) -> Iterator[list[PhraseWord]]:
    """Those of two words or more. A phrase is its modifiers, and then its nouns."""
    blocks = (block for document in documents for block in document.blocks)
    if not any(block.kind is not BlockKind.CODE and block.text.strip() for block in blocks):
        return
    prose = read_prose(documents)
    is_word = prose.where(lambda word: word != MASK and any(map(str.isalpha, word)))
    noun = is_word & prose.tagged("NOUN", "PROPN")
    fits = noun | (is_word & prose.tagged("ADJ", "COMPOUND", "VERB_PARTICIPLE"))
    joins = fits & np.roll(fits, 1) & (prose.start == np.roll(prose.end, 1) + 1)
    joins &= (prose.block == np.roll(prose.block, 1)) & (noun | ~np.roll(noun, 1))
    starts = np.flatnonzero(~joins).tolist()
    for first, last in zip(starts, [*starts[1:], len(prose)], strict=True):
        if 1 < last - first <= _LONGEST and noun[last - 1]:
            document, block, offset = prose.block_places[prose.block[first]].tolist()
            edges = np.column_stack([prose.start[first:last], prose.end[first:last]]) - offset
            yield [
                PhraseWord(Occurrence(document, block, *edge), is_noun)
                for edge, is_noun in zip(edges.tolist(), noun[first:last].tolist(), strict=True)
            ]
