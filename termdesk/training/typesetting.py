"""Gives plain training text the bold and italics that real documents have."""

import random
import re
from dataclasses import replace

from termdesk.domain.document import BlockKind, Document, Span, Style
from termdesk.training.corpus import Answers

_PHRASE = re.compile(r"\b\w{4,}(?: \w{4,}){0,2}")
_KEY_TERMS_SET = 0.85


def emphasised(document: Document, answers: Answers, rng: random.Random) -> Document:
    """Some writers emphasise their key terms. All emphasise other things, at their own rate."""
    share = _KEY_TERMS_SET * rng.choice([0, 0.5, 1, 1])
    stray = rng.choice([0.05, 0.15, 0.4])
    blocks = []
    for number, block in enumerate(document.blocks):
        spans = []
        if block.kind is not BlockKind.CODE:
            place = document.place(number, 0)
            for column, length in answers.extents.get(place.line or 0, ()):
                if (start := column - (place.column or 1)) >= 0 and rng.random() < share:
                    spans.append(Span(start, start + length, Style.BOLD))
            if rng.random() < stray and (phrases := list(_PHRASE.finditer(block.text))):
                phrase = rng.choice(phrases)
                words = phrase[0].split()[: rng.randint(1, 3)]
                spans.append(
                    Span(phrase.start(), phrase.start() + len(" ".join(words)), Style.ITALIC)
                )
        blocks.append(replace(block, spans=tuple(sorted([*block.spans, *spans]))))
    return replace(document, blocks=tuple(blocks))
