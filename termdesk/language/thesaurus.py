"""Which words and names can stand for one another, and which never can."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from termdesk.bundled import RESOURCES
from termdesk.language.english import entries, table


@cache
def swaps() -> Mapping[str, Mapping[str, int]]:
    """For a word, those that a second author might put for it in a term, each with its rank."""
    listed = table("swaps.tsv").items()
    return {word: {other: n for n, other in enumerate(rest.split())} for word, rest in listed}


@cache
def meanings() -> Mapping[str, Mapping[int, int]]:
    """For a name, the meanings that it shares with another, each with its rank for that name."""
    found: dict[str, dict[int, int]] = defaultdict(dict)
    for meaning, line in enumerate(entries(RESOURCES / "english" / "synonyms.tsv")):
        for item in line.split("\t"):
            name, _, rank = item.rpartition(" ")
            found[name][meaning] = int(rank)
    return dict(found)


def shared_meaning(one: str, other: str) -> int | None:
    """How far down their lists of meanings two names first agree."""
    ours, theirs = meanings().get(one, {}), meanings().get(other, {})
    return min((ours[meaning] + theirs[meaning] for meaning in ours.keys() & theirs), default=None)


def are_opposites(one: str, other: str) -> bool:
    return "\t".join(sorted((one, other))) in _opposites()


@cache
def _opposites() -> frozenset[str]:
    return frozenset(entries(RESOURCES / "english" / "opposites.tsv"))
