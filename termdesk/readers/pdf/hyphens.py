"""Decides whether a hyphen at the end of a line belongs to the word."""

import re
from collections import Counter
from enum import Enum
from itertools import pairwise

from termdesk.language.english import zipf
from termdesk.readers.pdf.layout import Paragraph
from termdesk.readers.pdf.spelling import plain

HYPHENS = ("-", "‐", "\xad")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_HEAD = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?=-$)")
_NOTE_MARK = re.compile(r"(?<=[a-z]{2})\d+$")
_INFLECTION = re.compile(r"(?<=\w{3})(?:ies|ing|ed|es|e|(?<!s)s|y)$")
_OPEN_ADDRESS = re.compile(r"(?:://|\bwww\.|^https?:)\S*$|^https?:$")
_ADDRESS_TAIL = re.compile(r"[/=_%#]|\w\.[a-z]{2}")
_CONJUNCTIONS = frozenset(("and", "or", "nor", "to"))
# Words that are far more often one end of a solid word than half of a hyphenated one.
_PREFIXES = frozenset(
    re.findall(
        r"\w+",
        """a ab ad al an any ap ar as at auto back be bi can com con de di dis do down
        electro em en every ex extra for fore how hydro hyper il im in inter intra ir macro me meta
        micro mis mono no or other out over per poly pre pro re semi so some sub super tele there
        thermo to trans tri un under up what when where with""",
    )
)
_SUFFIXES = frozenset(
    re.findall(
        r"\w+",
        """ability able ably age al ance ant ate ation ed en ence ent er ers es est ever ful fully
        hood ic ing ings ion ions ish ism ist ity ive ize less ly ment ments ness or ors ous self
        selves ship sion some thing tion tions ward wards wise""",
    )
)
_COMMON = 3.0


class Joint(Enum):
    SPACE = "space"
    TIGHT = "tight"  # The lines meet as they are.
    MENDED = "mended"  # The hyphen goes.


class Hyphenation:
    """Goes by how the document spells the same words where no line ends, and then by English."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        texts, broken = [], []
        for paragraph in paragraphs:
            lines = [line.text for line in paragraph.lines]
            for i, (before, after) in enumerate(pairwise(tuple(lines))):
                if before.endswith(HYPHENS) and (halves := _halves(before, after)):
                    broken.append(halves)
                    lines[i] = lines[i].rpartition(" ")[0]
                    lines[i + 1] = after.partition(" ")[2]
            texts += lines
        self._words: Counter[str] = Counter()
        self._compounds: Counter[str] = Counter()
        self._heads: set[str] = set()
        self._tails: set[str] = set()
        for token, count in Counter(" ".join(texts).lower().split()).items():
            for word in _WORD.findall(plain(token)):
                self._learn(word.split("-"), count)
        inner = [_inner(head.lower(), tail.lower()) for head, tail in broken]
        split = sum(self._is_word(a + b) and not self._are_words(a, b) for a, b in inner)
        # Word processors seldom break words, so there a hyphen is nearly always the author's.
        self._breaks_words = split > len(broken) / 8

    def _learn(self, parts: list[str], count: int) -> None:
        for part in parts:
            self._words[_stem(part)] += count
        for head, tail in pairwise(parts):
            self._compounds[f"{head}-{_stem(tail)}"] += count
            self._heads.add(head)
            self._tails.add(tail)

    def joint(self, before: str, after: str, in_code: bool) -> Joint:
        """How two lines of a paragraph meet."""
        last = before.rpartition(" ")[2]
        if last.endswith("\xad"):
            return Joint.MENDED
        if _OPEN_ADDRESS.search(last[-300:]) or (in_code and last.endswith(("/", "_"))):
            goes_on = _ADDRESS_TAIL.search(after.partition(" ")[0])
            return Joint.TIGHT if goes_on or last.endswith(HYPHENS) else Joint.SPACE
        if last == before and self._is_cut_word(before, after.partition(" ")[0]):
            return Joint.TIGHT
        if not last.endswith(HYPHENS):
            dashed = len(last) > 1 and last.endswith(("—", "–", "/")) and not in_code
            return Joint.TIGHT if dashed or (after[0] == "—" and after[1:2] != " ") else Joint.SPACE
        halves = _halves(before, after)
        if halves is None:
            return Joint.TIGHT if last.strip("-‐") else Joint.SPACE
        head, tail = _inner(*halves)
        return self._attested(head, tail) or (Joint.TIGHT if in_code else self._guess(*halves))

    def _is_cut_word(self, head: str, tail: str) -> bool:
        """A word too long for its cell is cut with no hyphen."""
        if len(head) < 6 or not (head.isalpha() and tail.isalpha() and tail.islower()):
            return False
        return not zipf(head.lower()) and zipf((head + tail).lower()) > 0

    def _attested(self, head: str, tail: str) -> Joint | None:
        head, tail = head.lower(), tail.lower()
        solid, hyphened = self._words[_stem(head + tail)], self._compounds[f"{head}-{_stem(tail)}"]
        if solid or hyphened:
            return Joint.MENDED if solid > hyphened else Joint.TIGHT
        return None

    def _guess(self, whole_head: str, whole_tail: str) -> Joint:
        head, tail = _inner(whole_head, whole_tail)
        is_solid = zipf((head + tail).lower()) > 0
        if whole_tail in _CONJUNCTIONS and not is_solid:
            return Joint.SPACE  # "pre- and post-flight"
        changes_case = head.isupper() != tail.isupper() or tail.istitle()
        if not (head + tail).isalpha() or changes_case or min(len(head), len(tail)) < 2:
            return Joint.TIGHT
        head, tail = head.lower(), tail.lower()
        if tail in _SUFFIXES and (is_solid or self._breaks_words):
            return Joint.MENDED
        in_compound = "-" in whole_head + whole_tail  # Typesetters break one at its hyphens.
        if not self._are_words(head, tail):
            broken = is_solid or (self._breaks_words and not in_compound)
            return Joint.MENDED if broken or not self._is_word(tail) else Joint.TIGHT
        if head in _PREFIXES:
            authors = not self._breaks_words and (head in self._heads or not is_solid)
            return Joint.TIGHT if authors else Joint.MENDED
        if not self._breaks_words or in_compound or not is_solid:
            return Joint.TIGHT
        is_rare = zipf(head + tail) < _COMMON
        return Joint.TIGHT if is_rare and head in self._heads else Joint.MENDED

    def _is_word(self, word: str) -> bool:
        """Lists of frequencies are full of short scraps, so those must be commoner."""
        if len(word) > 2 and self._words[_stem(word)]:
            return True
        return zipf(word) >= {2: 5.5, 3: 4.2, 4: 3.4}.get(len(word), 1)

    def _are_words(self, head: str, tail: str) -> bool:
        return (head in _PREFIXES or self._is_word(head)) and self._is_word(tail)


def _halves(before: str, after: str) -> tuple[str, str] | None:
    head = _HEAD.search(plain(before.rpartition(" ")[2][-60:-1]) + "-")
    tail = _WORD.match(plain(after[:60]))
    return (head[0], _NOTE_MARK.sub("", tail[0])) if head and tail else None


def _inner(head: str, tail: str) -> tuple[str, str]:
    return head.rpartition("-")[2], tail.partition("-")[0]


def _stem(word: str) -> str:
    return _INFLECTION.sub("", word)
