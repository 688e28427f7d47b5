"""What is known of general English."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from termdesk.bundled import RESOURCES

_COMMON_ZIPF = 4.0
_COMMON_SHARE = 0.42
_FEWEST_TO_JUDGE = 12


def entries(path: Path) -> list[str]:
    """The lines of a resource file, without comments and blanks."""
    lines = (line.strip() for line in path.read_text("utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


@cache
def table(name: str) -> dict[str, str]:
    return dict(line.split("\t") for line in entries(RESOURCES / "english" / name))


@cache
def word_list(name: str) -> frozenset[str]:
    return words_in(RESOURCES / "wordlists" / f"{name}.txt")


def words_in(path: Path) -> frozenset[str]:
    return frozenset(word for line in entries(path) for word in line.lower().split())


def singulars() -> dict[str, str]:
    return table("singulars.tsv")


def noun_fields() -> dict[str, str]:
    """WordNet's nouns, each with a broad field such as "substance" or "person"."""
    return table("nouns.tsv")


def zipf(word: str) -> float:
    """Log10 of a lower-case word's uses in a billion words: "the" is 7.7, "gasket" 3."""
    return float(table("frequencies.tsv").get(word, 0))


def is_english(words: Sequence[str]) -> bool:
    """Judges a sample of lower-case words. Even dense technical English is mostly common words."""
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 2:  # Past the Latin scripts.
        return False
    common = sum(zipf(word) >= _COMMON_ZIPF for word in words)
    return len(words) < _FEWEST_TO_JUDGE or common >= _COMMON_SHARE * len(words)
