"""Where a phrase or a clause can start and end without being left in pieces.

Patterns here are over the letters of `Sentence.classes`.
"""

import re
from collections.abc import Iterator
from enum import IntEnum

from termdesk.books.glossary.sentences import Sentence

_FINITE = "VZDbwm"
_CLAUSE_WORDS = re.compile(r"[htW]|[,no]?R?[VZDbwm]+")
_JOINT = re.compile(r"[,;:\-u]|(?<![,u])[nW]|Js|(?<=[NSP])s(?=P)")
_LAST_WORDS = "NSJRUOPGVvZD"
_FURTHER_CLAUSE = re.compile(r",?[nu](?:R|[^,;:htW]*?[NSOT]R?)?[VZDbwm]")
_FURTHER_VERB = re.compile(r",?[nuo]?R?[VZDbwm]")
_OUTER_GOES_ON = re.compile(r",n|,S[^,no]*$")  # A verb after a comma is often taken for a noun.
_AFTERTHOUGHT = re.compile(r",(?:[hWusGPIxR]|Js|f[h])")
_LIST_GOES_ON = re.compile(r",[^;:\-htW]*?,?[no]")
_PHRASE_START = re.compile(r"(?<![aeTUJNSOnoR])(?<!J,)(?<![aeTJ][PG])[aeTUJNSO]|(?<=,n)[aeJNS]")
_NEW_CLAUSE = re.compile(r"[;:]R?,?|,[nu]|(?<=.)u")
_LEAD_IN = re.compile(r"[nu]?(?:[RIWGPsxfu][^,]*|J),(?![nohVZDbwm])|[nu]|R(?=[ae])")
_FINISHED = re.compile(rf"(?:[{_LAST_WORDS}Tbwm]|[PVZvDGb][Ixf]|[NS]:)$")
_CONNECTIVE = re.compile(
    r"(?:and|but|so|yet|thus|hence|therefore|(?:\w+|(?:for|in|by|as|on|of) \w+(?: \w+){0,2}) ,) "
)
_POINTING = {"shown", "illustrated", "seen", "depicted", "described", "discussed", "noted"}


class Cut(IntEnum):
    """What follows the end of a phrase."""

    NOTHING = 0
    NEW_CLAUSE = 1
    OUTER_VERB = 2
    COLON = 3
    DASH = 4
    EXAMPLES = 5
    RELATIVE = 6
    AFTERTHOUGHT = 7
    FURTHER_VERB = 8


def verbs(classes: str, start: int, end: int) -> tuple[int, int]:
    """How many main verbs there are, and how many inner clauses still wait for theirs."""
    main = waiting = 0
    seen = False
    for word in _CLAUSE_WORDS.findall(classes, start, end):
        if word in "htW":
            waiting += 1
            continue
        if waiting:
            waiting -= 1
        elif not (seen and word[0] in "no"):
            main += 1
        seen = True
    return main, waiting


def ends(sentence: Sentence, start: int, clause: bool = False) -> Iterator[tuple[int, Cut]]:
    """The places where what opens at `start` is complete, up to the last to which it can reach."""
    classes = sentence.classes
    for joint in _JOINT.finditer(classes, start + 1):
        at = joint.start()
        cut, last = _cut(sentence, start, at, clause)
        if cut is None:
            continue
        main, waiting = verbs(classes, start, at)
        complete = classes[at - 1] in _LAST_WORDS or classes.endswith("vI,", 0, at + 1)
        if complete and not waiting and (main or not clause):
            yield at, cut
            if last:
                return
        elif last and cut is not Cut.OUTER_VERB and not waiting and (main or not clause):
            return
    if start < len(classes) and _FINISHED.search(classes[-3:]):
        colon = classes[-1] == ":"
        yield len(classes) - colon, Cut.COLON if colon else Cut.NOTHING


def _cut(sentence: Sentence, start: int, at: int, clause: bool) -> tuple[Cut | None, bool]:
    """The kind of break at a joint, if it is one, and whether the phrase must stop there."""
    classes, letter = sentence.classes, sentence.classes[at]
    following = sentence.words[at + (letter == ",") : at + 3]
    if letter == ";":
        return Cut.NEW_CLAUSE, True
    if letter in ":-":
        if at + 1 == len(classes) or (letter == "-" and "-" in classes[start:at]):
            return None, False
        closing = letter == "-" and classes[start - 1 : start] == "-"
        return Cut.COLON if letter == ":" else Cut.DASH, closing
    if following[:2] == ["such", "as"] or following[:1] == ["including"]:
        closed = letter == "," and "," in classes[at + 1 :]  # "a device, such as a pump, that…"
        return None if closed and ",t" in classes[at:] else Cut.EXAMPLES, False
    if following[:1] == ["as"] and _POINTING.intersection(following):
        return Cut.AFTERTHOUGHT, True
    has_verb = any(letter in _FINITE for letter in classes[start:at])
    in_list = "," in classes[max(start, at - 5) : at]
    set_off = letter == "," and classes[:start].endswith(("N,", "S,", ",o", ",h", ",hb", ",hZ"))
    first_comma = set_off and "," not in classes[start:at]
    if (
        first_comma
        and _OUTER_GOES_ON.match(classes, at)
        and (classes[at + 1] == "n" or not verbs(classes, 0, start - 1)[0])
    ):
        return Cut.OUTER_VERB, True
    if _FURTHER_VERB.match(classes, at):
        if letter == "," and classes[at + 1] not in "nuo":
            listing = has_verb and re.search("[no]R?[VZ]", classes[at + 2 :])
            return (None, False) if clause or listing else (Cut.OUTER_VERB, True)
        return None if has_verb and in_list else Cut.FURTHER_VERB, not has_verb
    if _FURTHER_CLAUSE.match(classes, at) and (letter == "u" or classes[at + 1] in "nu"):
        return Cut.NEW_CLAUSE, not clause
    if letter == "n" and not clause and re.match("n[aeOT][^,htW]*[Zbwm]", classes[at:]):
        return Cut.NEW_CLAUSE, not has_verb
    if letter != ",":
        return Cut.AFTERTHOUGHT if following[:1] == ["because"] else None, not has_verb
    if classes[at - 1] in "JR" and classes[at + 1 : at + 2] in "JPRG":
        return None, False
    if classes.startswith((",h", ",Ih"), at):
        return Cut.RELATIVE, False
    if "," not in classes[start:at] and classes[at + 1 : at + 2] in ("no" if has_verb else "n"):
        return Cut.AFTERTHOUGHT, not clause
    listing = classes[at + 1 : at + 2] in "GPIx" and re.search(",[no]", classes[at + 1 :])
    if _AFTERTHOUGHT.match(classes, at):
        return None if listing else Cut.AFTERTHOUGHT, following[:1] in (["so"], ["to"])
    if classes[at + 1 : at + 2] in "ae" and not _LIST_GOES_ON.match(classes, at):
        return Cut.AFTERTHOUGHT, False
    return None, False


def phrase_starts(classes: str, end: int) -> Iterator[int]:
    """Where a noun phrase that stops at `end` may begin, nearest first."""
    if classes[end - 1 : end] not in ("N", "S", "G", "P", "J", "R", "V", "Z", "v"):
        return
    for start in reversed([found.start() for found in _PHRASE_START.finditer(classes, 0, end)]):
        main, waiting = verbs(classes, start, end)
        if re.search("[;:\\-u]|[^J],(?![^,]*,?[no])", classes[start:end]):
            return
        # In "returns to the tank through a line", the tank and the line are not one phrase.
        if start and re.match("[Ix][aeTJNS]+[Ix][aeTJNS]+$", classes[start - 1 : end]):
            continue
        if not main and not waiting and not re.match("[^htW]*?(?<!x)v", classes[start:end]):
            yield start


def clause_start(classes: str, inside: int) -> int:
    """The start of the main clause that holds a word."""
    start = 0
    for joint in _NEW_CLAUSE.finditer(classes, 0, inside):
        if joint[0][0] in ";:" or verbs(classes, start, joint.start())[0]:
            start = joint.end()
    return start


def after_connective(sentence: Sentence, start: int, end: int) -> int:
    """Passes over "However," and "For example," but not a condition, which is part of the sense."""
    found = _CONNECTIVE.match(" ".join([*sentence.words[start:end], ""]).lower())
    return start + found[0].count(" ") if found and sentence.classes[start] not in "NSJ" else start


def after_lead_in(classes: str, start: int, end: int) -> int:
    """Passes over all that comes before a clause's subject."""
    while (lead_in := _LEAD_IN.match(classes, start, end)) and lead_in.end() < end:
        start = lead_in.end()
    return start
