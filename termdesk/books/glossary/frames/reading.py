"""What every frame starts from, and what it gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from termdesk.books.glossary import phrases
from termdesk.books.glossary.phrases import Cut
from termdesk.books.glossary.sentences import Sentence

NAMING = r"(?:called|termed|named|dubbed|known ~as|referred to ~as|designated)"
NOUN_PHRASE = re.compile(r"[aeUTGW]|[RJPG,n]*[NS]")
POINTERS = ("This", "These", "Such", "That", "It", "They")
_FILLERS = ("another", "simply", "also", "just", "basically", "essentially")
_ARTICLE = re.compile(
    r" (?:(?:the |a )?(?:term|word|phrase|name|(?:concept|process|idea) of) )?"
    r"(?:(?:an?|the|each|its|their) )?(?:\w+['’]s )?$"
)


class Frame(IntEnum):
    IS = auto()  # A baffle is [a plate that…]
    MEANS = auto()  # Lockout means [fixing…]
    STATES = auto()  # Boyle's law states that [pressure…]
    LABEL = auto()  # Baffle: [a plate that…]
    CALLED = auto()  # [A plate that…] is called a baffle.
    WHICH_IS = auto()  # … the baffle, which is [a plate that…]
    BESIDE = auto()  # … the baffle, [a plate that…]
    OCCURS = auto()  # [Silting occurs when…]
    CONDITION = auto()  # [A spool is silted if…]
    NAMED = auto()  # … [a plate] called a baffle
    SUMMED_UP = auto()  # [Dirt jams the spool, a process called silting.]
    POINTS_BACK = auto()  # [Dirt jams the spool. This is called silting.]
    IN_WHICH = auto()  # … silting, in which [dirt…]
    GLOSSED = auto()  # … the baffle ([a plate that…])
    # The rest may only describe the term.
    NEXT = auto()  # Fit the baffle. It is [a plate that…]
    EQUATED = auto()  # [The plate that…] is the baffle.
    BEFORE = auto()  # … [a plate], or baffle,
    WHICH_DOES = auto()  # … [the baffle], which [separates…]
    DOES = auto()  # [A baffle separates…]
    IS_SAID = auto()  # [A baffle is made of…]
    PURPOSE = auto()  # [Engineers use baffles to…]
    DURING = auto()  # [In silting, dirt…]

    @property
    def outright(self) -> bool:
        return self < Frame.NEXT


class Words(NamedTuple):
    sentence: Sentence
    start: int
    end: int


class Reading(NamedTuple):
    """One way to take a definition from around a mention."""

    frame: Frame
    parts: tuple[Words, ...]
    cut: Cut = Cut.NOTHING
    choice: int = 0  # Which of the frame's starts or ends it takes.
    whole: bool = False  # A clause that holds the term.


@dataclass
class Mention:
    sentence: Sentence
    start: int  # Among the sentence's words. In brackets, it starts and ends at the next word.
    end: int
    before: Sentence | None = None
    after: Sentence | None = None
    gloss: Sentence | None = None  # What is in the brackets that follow it.
    alone: bool = False  # It is a label, and `after` is what it labels.

    @cached_property
    def opening(self) -> int:
        """Where it starts with its article."""
        article = _ARTICLE.search(spoken(self.sentence, max(self.start - 5, 0), self.start))
        return self.start - (length(article) if article else 0)


def spoken(sentence: Sentence, start: int, end: int | None = None) -> str:
    """Lower-case words with a space before and after each, for a `pattern` to match."""
    return " ".join(["", *sentence.words[start:end], ""]).lower()


def pattern(words: str) -> re.Pattern[str]:
    """It starts and ends with a space. "~" stands for any adverbs."""
    return re.compile(
        words.replace("~", r"(?:(?:\w+ly|also|often|sometimes|always|now|then|more|most) )*")
    )


def length(found: re.Match[str]) -> int:
    """In words."""
    return found[0].count(" ") - 1


def onward(frame: Frame, sentence: Sentence, start: int, clause: bool = False) -> Iterator[Reading]:
    opening = "".join(sentence.words[start : start + 1])
    start += opening in _FILLERS or (
        opening == "those" and sentence.classes.startswith(("J", "N", "S"), start + 1)
    )
    for choice, (end, cut) in enumerate(phrases.ends(sentence, start, clause)):
        yield Reading(frame, (Words(sentence, start, end),), cut, choice)


def whole(frame: Frame, mention: Mention, start: int | None = None) -> Iterator[Reading]:
    """The clause that holds the mention."""
    sentence = mention.sentence
    if start is None:
        start = phrases.clause_start(sentence.classes, mention.start)
        start = phrases.after_connective(sentence, start, mention.start)
    found = (end for end in phrases.ends(sentence, start, clause=True) if end[0] >= mention.end)
    for choice, (end, cut) in enumerate(found):
        yield Reading(frame, (Words(sentence, start, end),), cut, choice, whole=True)
