"""The names of a term list, and the search for all of them in one pass."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from termdesk.checks.house.spelling import TOKEN, Fit, Shape, fit, folded
from termdesk.domain.termbase import Concept
from termdesk.language.dictionary import PREPOSITIONS, is_ordinary, usage, verb_forms
from termdesk.language.habits import Capitals, Habits
from termdesk.language.listed_names import without_aside
from termdesk.language.wording import singular

Stems = tuple[str, ...]  # The letters so far, in each way that they may be read.
_START = ("",)
_LONGEST = 40  # Words and marks. Anything longer is a remark that strayed into a column of names.


@dataclass(frozen=True, eq=False)
class Entry:
    wording: str
    capitals: Capitals
    concept: Concept
    aside: str = ""
    deprecated: bool = False
    instead: tuple["Entry", ...] = ()  # What the list offers for a deprecated name.
    chosen: bool = False  # By the writer, with its uses in view.
    disputed: bool = False  # Allowed here, and deprecated for something else.

    @cached_property
    def shape(self) -> Shape:
        return Shape.of(self.wording)

    @cached_property
    def letters(self) -> str:
        return "".join(self.shape.keys)

    @cached_property
    def is_ordinary(self) -> bool:
        return all(is_ordinary(key) for key in self.shape.keys if key.isalpha() and key[1:])

    @cached_property
    def verb(self) -> int:
        """Which word would take a verb's endings: "log" in "log on", "click" in "double click"."""
        keys = self.shape.keys
        return 0 if keys[1:] and keys[1] in PREPOSITIONS else len(keys) - 1

    @cached_property
    def verb_forms(self) -> set[str]:
        """Those worth reporting. "Bearing" is no use of "bear", nor "mastered" of a master."""
        keys, word = self.shape.keys, self.shape.keys[self.verb]
        shares, first = usage(word), usage(keys[0])
        if not (self.deprecated and word.isalpha()) or (any(shares) and not shares.verb):
            return set()
        if any(other.wording.lower() == self.wording.lower() for other in self.instead):
            return set()
        if self.verb and first.noun > first.verb + first.other:
            return set()
        for_verb = any(usage(other.shape.keys[0]).verb > 4 for other in self.instead)
        if shares.noun > shares.verb and not (for_verb or keys[1:]):
            return set()
        return {form for form in verb_forms(word) if keys[1:] or usage(form).noun < 5}


class Reading(NamedTuple):
    entry: Entry
    fit: Fit


def entries_of(concepts: Sequence[Concept]) -> Iterator[Entry]:
    habits = Habits(concepts)
    replaced_by: dict[str, set[str]] = defaultdict(set)
    for concept in concepts:
        for name in concept.deprecated:
            replaced_by[name.lower()].add((concept.preferred or "").lower())

    def entry(name: str, concept: Concept, instead: tuple[Entry, ...] | None = None) -> Entry:
        wording, aside = without_aside(name)
        judged = habits.judge(wording, concept)
        if instead is not None and concept.match_case:
            judged = wording, Capitals.OWN
        others = replaced_by.get(name.lower(), set()) - {name.lower()}
        disputed = bool(others - {(concept.preferred or "").lower()})
        return Entry(*judged, concept, aside, instead is not None, instead or (), False, disputed)

    for concept in concepts:
        allowed = [entry(name, concept) for name in concept.allowed]
        yield from allowed
        best = allowed[: 1 + len(concept.alternatives)] if concept.preferred else allowed
        offered = tuple(other for other in best if other.shape.words)
        yield from (entry(name, concept, offered) for name in concept.deprecated)


class Lexicon:
    """Names are filed by their bare letters, so "Air-flow" and "airflows" meet "air flow"."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if len(entry.shape.words) <= _LONGEST and any(map(str.isalnum, entry.letters)):
                for key in _keys(entry):
                    self._entries[key].append(entry)
        self._sorted = sorted(self._entries)
        self._singular = cache(singular)
        self._steps: dict[tuple[Stems, str], tuple[bool, Stems]] = {}

    def readings(self, text: str) -> list[Reading]:
        """Each name that the wording spells."""
        shape = Shape.of(text)
        keys = dict.fromkeys(_numbers(shape))
        entries = dict.fromkeys(e for key in keys for e in self._entries.get(key, ()))
        return [Reading(e, found) for e in entries if (found := fit(shape, e.shape))]

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where `text` may spell a name: from the left, and the longest first."""
        parts = TOKEN.split(folded(text))
        words, steps, offsets = parts[1::2], self._steps, None
        for first, word in enumerate(words):
            complete, stems = steps.get((_START, word)) or self._step(_START, word)
            if not (complete or stems):
                continue
            lasts, last = [first] * complete, first
            while stems and (last := last + 1) < len(words):
                word = words[last]
                complete, stems = steps.get((stems, word)) or self._step(stems, word)
                if complete:
                    lasts.append(last)
            for last in reversed(lasts):
                offsets = offsets or list(accumulate(map(len, parts)))
                yield offsets[2 * first], offsets[2 * last + 1]

    def _step(self, stems: Stems, word: str) -> tuple[bool, Stems]:
        """Whether one more word completes a name, and the ways in which it may go on to one."""
        one = self._singular(word)
        ways = [stem + form for stem in stems for form in ((word, one) if one != word else (one,))]
        complete, going_on = False, []
        for way in ways:
            complete = complete or way in self._entries
            at = bisect_left(self._sorted, way + "\0")
            if at < len(self._sorted) and self._sorted[at].startswith(way):
                going_on.append(way)
        self._steps[stems, word] = step = complete, (*going_on,)
        return step


def _numbers(shape: Shape) -> Iterator[str]:
    """Its letters as they stand, and in the singular."""
    yield "".join(shape.keys)
    for head in shape.heads():
        yield _with(shape, head, singular(shape.keys[head]))


def _with(shape: Shape, number: int, word: str) -> str:
    return "".join([*shape.keys[:number], word, *shape.keys[number + 1 :]])


def _keys(entry: Entry) -> set[str]:
    keys = {*_numbers(entry.shape), f"{entry.letters}s"}
    if "." in entry.wording:
        dotted = "".join(TOKEN.findall(folded(entry.wording)))
        keys |= {dotted, f"{dotted}s"}
    if entry.deprecated:
        keys |= {_with(entry.shape, entry.verb, form) for form in entry.verb_forms}
    return keys
