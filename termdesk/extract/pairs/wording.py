"""What the words of two names say by themselves, whatever the text."""

from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from termdesk.extract.pairs.names import Frame, Words
from termdesk.language import english, thesaurus

_UNRELATED = 30
_ENDINGS = (
    ("ing",),
    ("ed",),
    ("ion", "ment", "nce", "age"),
    ("er", "or"),
    ("al", "ic", "ive", "ary"),
)


class Difference(NamedTuple):
    """What is left of two names without the words that they start and end with alike."""

    usual: str
    other: str
    frame: Frame


def difference(usual: Words, other: Words) -> Difference:
    before = _alike(usual, other)
    after = _alike(usual[before:][::-1], other[before:][::-1])
    middles = (" ".join(words[before : len(words) - after]) for words in (usual, other))
    frame = usual[:before], usual[len(usual) - after :]
    return Difference(next(middles), next(middles), frame)


def wording_evidence(found: Difference) -> list[float]:
    one, other, (before, after) = found.usual, found.other, map(" ".join, found.frame)
    ours, theirs = (thesaurus.swaps().get(word, {}) for word in (one, other))
    ranks = ours.get(other, _UNRELATED), theirs.get(one, _UNRELATED)
    wholes = [" ".join(filter(None, (before, word, after))) for word in (one, other)]
    senses = thesaurus.shared_meaning(one, other), thesaurus.shared_meaning(*wholes)
    fields = english.noun_fields()
    root = Prefix.similarity(one, other)
    return [
        *ranks,
        sum(ranks),
        len(ours),
        len(theirs),
        len(ours.keys() & theirs) / (min(len(ours), len(theirs)) + 1),
        *(_UNRELATED if sense is None else sense for sense in senses),
        thesaurus.are_opposites(one, other),
        one in fields and fields[one] == fields.get(other),
        *(whole in fields for whole in wholes),
        *(len(part.split()) for part in (one, other, before, after)),
        *(_commonness(part) for part in (one, other, f"{before} {after}")),
        *(len(word) - root for word in (one, other)),
        *(_ending(word) for word in (one, other)),
        root,
        OSA.distance(one, other),
        sorted(one) == sorted(other),
        set(one) == set(other),
        one[-1:] == other[-1:],
    ]


def _alike(ones: Words, others: Words) -> int:
    pairs = enumerate(zip(ones, others, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(ones), len(others)))


def _commonness(words: str) -> float:
    return min(map(english.zipf, words.split()), default=8)


def _ending(word: str) -> int:
    return next((n for n, ending in enumerate(_ENDINGS, 1) if word.endswith(ending)), 0)
