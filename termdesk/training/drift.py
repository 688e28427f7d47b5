"""Rewrites a book as if a second author, with other names for things, had written part of it."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from string import ascii_lowercase

from termdesk.domain.document import BlockKind, Document
from termdesk.language import english
from termdesk.language.masking import masked

_WORD = re.compile(r"[\w-]+")
_LONGEST_NAME = 6
_DIGEST_TERMS = (*(1, 1, 1, 2, 3) * 4, 6, 12)
_TYPOS_A_WORD = 1 / 6000
_TECHNICAL_ZIPF = 4.6


def drifted(book: Document, variants: Mapping[str, str], rng: random.Random) -> Document:
    """`variants` gives the other name for each lower-case term."""
    texts = [masked(block) for block in book.blocks]
    changes = defaultdict(list)
    for term, uses in _uses(book, texts, variants).items():
        is_typo = not (" " in term or _is_word(variants[term]))
        for block, start, end in rng.sample(uses, 1) if is_typo else _some(uses, rng):
            changes[block].append((start, end, variants[term]))
    for block, found in changes.items():
        text, done = texts[block], len(texts[block])
        for start, end, variant in sorted(found, reverse=True):
            if end <= done:
                initial = variant[0].upper() if text[start].isupper() else variant[0]
                text, done = f"{text[:start]}{initial}{variant[1:]}{text[end:]}", start
        texts[block] = text
    blocks = zip(book.blocks, texts, strict=True)
    return replace(book, blocks=tuple(replace(b, text=text, spans=()) for b, text in blocks))


def digests(book: Document, terms: Mapping[str, str], rng: random.Random) -> Iterator[Document]:
    """Short documents of paragraphs from all over the book, which use a few terms a few times."""
    uses = list(_uses(book, [masked(block) for block in book.blocks], terms).values())
    for count in _DIGEST_TERMS:
        chosen = rng.sample(uses, min(count, len(uses)))
        some = (rng.sample(found, min(len(found), rng.randint(2, 5))) for found in chosen)
        if blocks := sorted({block for found in some for block, _, _ in found}):
            yield replace(book, blocks=tuple(book.blocks[number] for number in blocks))


def typos(book: Document, rng: random.Random) -> dict[str, str]:
    words = Counter(word for block in book.blocks for word in _WORD.findall(masked(block)))
    chosen = [
        word
        for word, uses in words.items()
        if uses > 2
        and re.fullmatch("[a-z]{6,}(?<!s)", word)
        and english.zipf(word) < _TECHNICAL_ZIPF
    ]
    count = min(len(chosen), 1 + round(_TYPOS_A_WORD * words.total()))
    return {word: _slip(word, rng) for word in rng.sample(chosen, count)}


def _is_word(variant: str) -> bool:
    return not variant.isalpha() or english.zipf(variant) > 0 or variant in english.noun_fields()


def _slip(word: str, rng: random.Random) -> str:
    at = rng.randrange(2, len(word) - 1)
    letter, following = word[at], word[at + 1]
    wrong = rng.choice("aeiou" if letter in "aeiou" else ascii_lowercase)
    ways = (following + letter, following, letter * 2 + following, wrong + following)
    return word[:at] + rng.choices(ways, (3, 4, 1, 2))[0] + word[at + 2 :]


def _uses(
    book: Document, texts: list[str], variants: Mapping[str, str]
) -> dict[str, list[tuple[int, int, int]]]:
    firsts, uses = {term.split()[0] for term in variants}, defaultdict(list)
    firsts |= {f"{word}s" for word in firsts}
    for number, (block, text) in enumerate(zip(book.blocks, texts, strict=True)):
        if block.kind not in (BlockKind.CODE, BlockKind.HEADING):
            words = list(_WORD.finditer(text))
            for at, first in enumerate(words):
                for last in words[at : at + _LONGEST_NAME] if first[0].lower() in firsts else ():
                    wording = text[first.start() : last.end()].lower()
                    for term in {wording, wording.removesuffix("s")} & variants.keys():
                        uses[term].append((number, first.start(), first.start() + len(term)))
    return {term: found for term, found in uses.items() if len(found) > 1}


def _some(uses: list[tuple[int, int, int]], rng: random.Random) -> list[tuple[int, int, int]]:
    """One author's stretch of the book, a scattering, or a slip or two."""
    count = max(1, round(len(uses) * rng.uniform(0.08, 0.5)))
    start = rng.randint(0, len(uses) - count)
    ways = (uses[start : start + count], rng.sample(uses, count), rng.sample(uses, 1))
    return rng.choices(ways, (4, 4, 2))[0]
