"""Definitions that lead up to the term."""

import re
from collections.abc import Iterator
from itertools import islice

from termdesk.books.glossary import phrases
from termdesk.books.glossary.frames.reading import (
    NAMING,
    NOUN_PHRASE,
    POINTERS,
    Frame,
    Mention,
    Reading,
    Words,
    length,
    pattern,
    spoken,
    whole,
)

_CALLED = pattern(
    r" (?:is|are|(?:can|may|will|shall) ~be|has been|was|were|became) ~(?:what (?:is|we) ~)?"
    rf"(?:{NAMING}|call|said to (?:be|have)|defined (?:as|to be)|classified as) $"
)
_NAMED = pattern(rf" (?:[,—] )?(?:(?:which|that) (?:is|are) |what is )?~(?:{NAMING}|\w+ call) $")
_BESIDE = pattern(r" (?:, or|[,—]) $")
_SUMMING_UP = pattern(
    r" (?:[,—]|in|through|by|via) (?:an?|the) (?:\w+ )?(?:process|phenomenon|condition|practice"
    r"|effect|situation|technique|state|property|concept) $"
)
_TAIL = re.compile(",?(?=[th]R?[VZbm]|Ih)")
_MOST_STARTS = 3
_MOST_TAILS = 2


def readings(mention: Mention) -> Iterator[Reading]:
    sentence, classes, opening = mention.sentence, mention.sentence.classes, mention.opening
    if mention.start == mention.end:
        # In a list, the brackets name only the last item.
        found = _phrase(Frame.BEFORE, mention, mention.start)
        yield from (one for one in found if "," not in classes[one.parts[0].start : mention.start])
        return
    lead = spoken(sentence, max(opening - 9, 0), opening)
    following = classes[mention.end : mention.end + 1]
    naming = lead.endswith(("ed ", " as ", " call ", " be ", " have "))  # Spares two slow searches.
    called, named = (_CALLED.search(lead), _NAMED.search(lead)) if naming else (None, None)
    if named and (not called or named.start() < called.start()):
        end = opening - length(named)
        if _SUMMING_UP.search(spoken(sentence, 0, end)):
            yield from whole(Frame.SUMMED_UP, mention)
            return
        yield from _phrase(Frame.NAMED, mention, end)
        yield from whole(Frame.NAMED, mention)  # The rest of the clause may say more.
    elif called:
        yield from _subject(Frame.CALLED, mention, opening - length(called))
    elif lead.endswith((" is ", " are ")):
        if re.match("$|;|,[ho]", classes[mention.end :]) and classes[0] in "aeJNS":
            yield from _subject(Frame.EQUATED, mention, opening - 1)
    elif (beside := _BESIDE.search(lead)) and following in ",;-":
        end = opening - length(beside)
        if "," not in classes[:end][-4:]:
            # After a bare comma, only a sentence's subject is surely the same thing.
            found = _phrase(Frame.BEFORE, mention, end)
            yield from (one for one in found if beside[0] != " , " or not one.parts[0].start)


def _subject(frame: Frame, mention: Mention, end: int) -> Iterator[Reading]:
    """What is said to be called by the term. It stops at `end`."""
    sentence, classes = mention.sentence, mention.sentence.classes
    end -= classes[end - 1 : end] in (",", "-")
    first = phrases.clause_start(classes, end)
    if "called" in sentence.words[first:end]:  # "… is called a pintle, and its socket is called…"
        first = classes.rfind("n", sentence.words.index("called", first), end) + 1 or first
    start = phrases.after_lead_in(classes, first, end)
    if start >= end:
        return
    pointing = sentence.words[start].capitalize() in POINTERS
    if frame is Frame.CALLED:
        # "The plate parts the flows and is called…"; "When dirt jams it, that is called…"
        if classes[end - 1] == "n" or "W" in classes[first:start]:
            yield from whole(frame, mention)
        elif pointing and first:
            yield from islice(whole(Frame.POINTS_BACK, mention, 0), 1)
        elif pointing and (earlier := mention.before) and earlier.words:
            lead = Words(earlier, phrases.after_connective(earlier, 0, 5), len(earlier.words))
            for reading in islice(whole(Frame.POINTS_BACK, mention, 0), 1):
                yield reading._replace(parts=(lead, *reading.parts))
    start += pointing or sentence.words[start].lower() == "another"
    stated = re.match("[^htW]*[bwm]", classes[start:end])
    if end - start > 1 + 2 * pointing and NOUN_PHRASE.match(classes, start) and not stated:
        yield Reading(frame, (Words(sentence, start, end),), choice=int(pointing))


def _phrase(frame: Frame, mention: Mention, end: int) -> Iterator[Reading]:
    """The noun phrase before the term, with any relative clause that goes on after it."""
    sentence = mention.sentence
    tail = _TAIL.match(sentence.classes, mention.end)
    resumes = tail.end() if tail else 0
    tails = list(islice(phrases.ends(sentence, resumes), _MOST_TAILS)) if tail else []
    starts = islice(phrases.phrase_starts(sentence.classes, end), _MOST_STARTS)
    for choice, start in enumerate(starts):
        start += sentence.words[start].lower() in ("another", "this", "these")
        head = Words(sentence, start, end)
        if not re.match("[,-][VZbm]", sentence.classes[mention.end :]) or end - start > 3:
            yield Reading(frame, (head,), choice=choice)
        for last, cut in tails:
            yield Reading(frame, (head, Words(sentence, resumes, last)), cut, choice)
