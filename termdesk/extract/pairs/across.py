"""Matches the names that only one text uses to the names that only another uses.

Within a book, two near names are mostly two things. Here each side lacks the other's name, which
is strong evidence, so less is asked of the words, and their surroundings settle the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from math import log2, sqrt
from typing import NamedTuple

from termdesk.domain.analysis import Pair
from termdesk.domain.document import Document
from termdesk.domain.term import Occurrence
from termdesk.extract.pairs.vectors import vectors
from termdesk.language import thesaurus
from termdesk.language.dialects import american
from termdesk.language.dictionary import function_words
from termdesk.language.english import zipf
from termdesk.language.roots import root, telling_roots, words_of
from termdesk.language.wording import term_key

_LEAST_CONFIDENCE = 0.45
_SHORTEST_CLIPPING = 3
_MOST_RIVALS, _MOST_SAMPLED = 8, 5
_REACHES = (120, 600)  # Characters on either side: about a sentence, and about a paragraph.

Bag = tuple[str, ...]  # Roots, in alphabetical order.


class Phrase(NamedTuple):
    name: str
    surroundings: Sequence[Sequence[str]]  # For a few of its uses, the text within each reach.

    @classmethod
    def of(cls, name: str, uses: Sequence[Occurrence], documents: Sequence[Document]) -> "Phrase":
        texts = ((documents[u.document].blocks[u.block].text, u) for u in uses[:_MOST_SAMPLED])
        return cls(name, [[t[max(u.start - n, 0) : u.end + n] for n in _REACHES] for t, u in texts])


class Match(NamedTuple):
    asked: int
    offered: int
    confidence: float


def match_across(
    asked: Sequence[Phrase], offered: Sequence[Phrase], known: Set[str], pairs: Iterable[Pair]
) -> list[Match]:
    """Surest first, with a phrase in one match at most. `known` are the first text's roots."""
    taken: dict[int, Match] = {}
    answered: set[int] = set()
    spoken_for: dict[Bag, str] = {}  # The end of each name that is taken, and what it stands for.
    for match in sorted(_weighed(asked, offered, known, pairs), key=lambda m: -m.confidence):
        ours, theirs = asked[match.asked].name.lower(), words_of(offered[match.offered].name)
        is_free = match.asked not in answered and match.offered not in taken
        if (
            is_free
            and match.confidence >= _LEAST_CONFIDENCE
            and ours in spoken_for.get((*theirs,), ours)
        ):
            taken[match.offered] = match._replace(confidence=round(min(match.confidence, 0.95), 2))
            answered.add(match.asked)
            spoken_for |= {(*theirs[at:],): ours for at in range(1, len(theirs))}
    return list(taken.values())


def _weighed(
    asked: Sequence[Phrase], offered: Sequence[Phrase], known: Set[str], pairs: Iterable[Pair]
) -> Iterator[Match]:
    index, around = _Index(offered, known), cache(telling_roots)
    numbers = {term_key(phrase.name): number for number, phrase in enumerate(offered)}
    judged = defaultdict(list)
    for pair in pairs:
        for ours, theirs in ((pair.usual, pair.other), (pair.other, pair.usual)):
            if theirs in numbers:
                judged[ours].append((0.15 + 0.5 * pair.chance, numbers[theirs]))
    for number, phrase in enumerate(asked):
        own = set(map(root, words_of(phrase.name)))
        rivals = {*index.rivals(phrase.name), *judged[term_key(phrase.name)]}
        for likeness, other in sorted(rivals, reverse=True)[:_MOST_RIVALS]:
            near, far = (
                max(
                    _overlap(around(ours[reach]), around(theirs[reach]), own)
                    for ours in phrase.surroundings
                    for theirs in offered[other].surroundings
                )
                for reach in range(2)
            )
            yield Match(number, other, likeness + min(0.6 * near + 0.6 * far, 0.25))


class _Index:
    """Each name looks its rivals up, by all its roots or by all but one."""

    def __init__(self, phrases: Sequence[Phrase], known: Set[str]) -> None:
        self._known = known
        self._lengths = [len(words_of(phrase.name)) for phrase in phrases]
        self._words = [_main_words(phrase.name) for phrase in phrases]
        self._whole: dict[Bag, list[int]] = defaultdict(list)
        self._less_one: dict[Bag, list[tuple[int, int]]] = defaultdict(list)
        self._meanings: dict[int, list[int]] = defaultdict(list)
        for number, words in enumerate(self._words):
            self._whole[_bag(words)].append(number)
            for at in range(len(words)):
                self._less_one[_bag(words, at)].append((number, at))
            for meaning in thesaurus.meanings().get(" ".join(words), ()):
                self._meanings[meaning].append(number)

    def rivals(self, name: str) -> Iterator[tuple[float, int]]:
        """How alike each is, by its words alone."""
        if not (words := _main_words(name)):
            return
        for other in self._whole.get(_bag(words), ()):
            if [*map(american, words)] == [*map(american, self._words[other])]:
                yield 0.9, other
            elif len(words) > 1:
                yield 0.6, other
        for meaning in thesaurus.meanings().get(" ".join(words), ()):
            for other in self._meanings.get(meaning, ()):
                if thesaurus.shared_meaning(" ".join(words), " ".join(self._words[other])) == 0:
                    yield (0.5 if words[1:] else 0.35), other
        if len(words) < 2:
            return
        for other, at in self._less_one.get(_bag(words), ()):
            is_inside = 0 < at < len(words) and self._lengths[other] == len(words) + 1
            if is_inside and _roots(self._words[other], at) == _roots(words):
                yield 0.42, other
        for at in range(len(words)):
            if 0 < at < len(words) - 1:
                yield from ((0.45, other) for other in self._whole.get(_bag(words, at), ()))
            yield from self._swapped(words, at, len(words_of(name)))

    def _swapped(self, words: list[str], at: int, length: int) -> Iterator[tuple[float, int]]:
        word, kept = words[at], [*words[:at], *words[at + 1 :]]
        family = [
            (other, swap)
            for other, place in self._less_one.get(_bag(words, at), ())
            if (place, self._lengths[other]) == (at, length)
            if self._words[other] == [*kept[:at], swap := self._words[other][at], *kept[at:]]
            if _could_replace(word, swap)
        ]
        if not family:
            return
        # To share "encryption" says more than to share "system", and two words more than one.
        rarity = sum(max(6 - zipf(w), 0.5) for w in kept)
        shared = 0.05 * min(rarity, 4) + 0.08 * (len(kept) > 1)
        shared += 0.08 - 0.03 * log2(len(family))  # Among many, one is bound to be near.
        cosines = (vectors(swap for _, swap in family) @ vectors([word])[0]).tolist()
        for (other, swap), cosine in zip(family, cosines, strict=True):
            # A word that the first text uses elsewhere is likelier to mean something else.
            is_foreign = root(swap) not in self._known
            yield shared + _nearness(word, swap, cosine) + 0.07 * is_foreign, other


def _could_replace(word: str, swap: str) -> bool:
    are_words = word.isalpha() and swap.isalpha() and min(len(word), len(swap)) > 1
    return are_words and root(swap) != root(word) and not thesaurus.are_opposites(word, swap)


def _nearness(word: str, swap: str, cosine: float) -> float:
    short, long = sorted((word, swap), key=len)
    is_clipped = len(short) >= _SHORTEST_CLIPPING and long.startswith(short)
    swaps = thesaurus.swaps()
    is_listed = swap in swaps.get(word, ()) or word in swaps.get(swap, ())
    is_synonym = thesaurus.shared_meaning(word, swap) is not None
    return 0.5 * max(cosine, 0) + 0.2 * is_clipped + 0.15 * is_listed + 0.1 * is_synonym


def _main_words(name: str) -> list[str]:
    return [word for word in words_of(name) if word not in function_words()]


def _roots(words: Sequence[str], without: int | None = None) -> list[str]:
    return [root(word) for at, word in enumerate(words) if at != without]


def _bag(words: Sequence[str], without: int | None = None) -> Bag:
    return tuple(sorted(_roots(words, without)))


def _overlap(ours: Mapping[str, float], theirs: Mapping[str, float], own: set[str]) -> float:
    shared = sum(ours[word] for word in sorted((ours.keys() & theirs.keys()) - own))
    return shared / sqrt((sum(ours.values()) + 1) * (sum(theirs.values()) + 1))
