"""Decides whether one use of a name is right, and whether its correction is beyond doubt."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from termdesk.checks.house.lexicon import Entry, Reading
from termdesk.checks.house.setting import Setting
from termdesk.checks.house.spelling import Case, Inflection, Shape
from termdesk.domain.term import Context
from termdesk.language import english
from termdesk.language.dictionary import (
    PREPOSITIONS,
    function_words,
    is_ordinary,
    is_proper,
    usage,
)
from termdesk.language.habits import LONGEST_ACRONYM, Capitals, is_plain
from termdesk.language.listed_names import is_acronym
from termdesk.language.wording import singular

_VERB_MARKS = ("v", "v.", "verb", "as a verb")
_MOSTLY = 5  # Ninths of a word's uses.
_KNOWN_ZIPF = 3.0


class Fault(Enum):
    DEPRECATED = auto()
    SPELLING = auto()
    # The document's other uses decide whether these are faults.
    POSITION = auto()  # Hyphenated before a noun, or open elsewhere.
    CAPITALS_ADDED = auto()
    CAPITALS_DROPPED = auto()


class Doubt(Enum):
    """Why a fault is left to the writer. Each is a sentence of the message."""

    VERB = "Here it may be a verb, so word it to suit."
    DISPUTED = "One of these is both allowed and deprecated in the list."
    CHOICE = "The list offers more than one name."
    LIMITED = "The list limits this to one sense, or only suggests it."
    MEANING = "Here it may mean something else."


class Ruling(NamedTuple):
    reading: Reading
    fault: Fault | None = None
    doubt: Doubt | None = None
    instead: tuple[Entry, ...] = ()


def possible(readings: Sequence[Reading], text: str) -> list[Reading]:
    """Those that the wording itself does not rule out."""
    return [reading for reading in readings if not _is_another_word(reading, text)]


def plainly_right(readings: Sequence[Reading]) -> Ruling | None:
    """Most uses are right wherever they stand, and need no look at their sentence."""
    if not any(reading.entry.deprecated for reading in readings):
        for entry, fit in readings:
            free = fit.cases <= {Case.DROPPED} and entry.capitals is Capitals.HABIT
            spelt = not (fit.joints or fit.accents or fit.inflection is Inflection.OTHER_PLURAL)
            if spelt and (free or not fit.cases):
                return Ruling(Reading(entry, fit))
    return None


def rule(readings: Sequence[Reading], setting: Setting) -> Ruling | None:
    """None where the wording is none of these names after all, or is not the writer's own prose."""
    live = [reading for reading in readings if _applies(reading, setting)]
    if not live or not setting.is_prose:
        return None
    ranks = [_closeness(reading, setting) for reading in live]
    nearest = [reading for reading, rank in zip(live, ranks, strict=True) if rank == max(ranks)]
    allowed = {
        reading.entry.concept.preferred for reading in nearest if not reading.entry.deprecated
    }
    banned = [r for r in nearest if r.entry.deprecated and r.entry.concept.preferred not in allowed]
    if banned:
        return _deprecated(banned, bool(allowed), setting)
    rulings = [_spelt(r, setting) for r in nearest if not r.entry.deprecated]
    return next((ruling for ruling in rulings if not ruling.fault), rulings[0])


def _is_another_word(reading: Reading, text: str) -> bool:
    entry, fit = reading
    name, word = entry.wording, text.lower()
    if fit.inflection is Inflection.VERB:
        return fit.head not in entry.verb_forms
    if entry.chosen:
        return False
    if entry.deprecated and entry.concept.match_case and (fit.cases or fit.joints):
        return True
    if len(entry.letters) < 3 and not entry.deprecated and (fit.cases or fit.joints):
        return True  # A symbol, whose case is its meaning: "nA" is not "NA".
    if fit.inflection is Inflection.NUMBER and _only_looks_plural(reading, text):
        return True
    # Neither "Retin-A" nor "test is" is a word with a stray break in it.
    ends = [joint.beside[1] for joint in fit.joints if not joint.listed and is_plain(name)]
    if any(len(end) < 2 or (end in function_words() and end not in PREPOSITIONS) for end in ends):
        return True
    if fit.inflection is not Inflection.NONE and any(
        len(j.beside[1]) < 3 for j in fit.joints if not j.listed
    ):
        return True
    if fit.accents and text.isascii() and is_ordinary(word):
        return True  # "Resume" is not "résumé".
    if is_acronym(name) and name.isupper() and any(" " in joint[:2] for joint in fit.joints):
        return not any(map(str.isdigit, name))
    if Case.INNER not in fit.cases or name.islower():
        return False
    if name.isupper() and re.fullmatch("[A-Z]+(?:s|(?:o|aa)[A-Z]+)", text):
        return True  # "CDs" and "DoS" are acronyms in their own right.
    if text.isalpha():  # "It" is not "IT", nor "latex" "LaTeX".
        return is_plain(text) and (len(text) < 3 or is_ordinary(word) or is_proper(text))
    capitals = (word for word in entry.shape.words if word.isupper())
    return any(w.lower() in function_words() and w not in text for w in capitals)


def _only_looks_plural(reading: Reading, text: str) -> bool:
    entry, fit = reading
    if fit.head == singular(fit.head) and len(fit.head) < len(entry.shape.keys[-1]):
        # The list has the plural. "Window" is not "Windows", nor "premise" "premises".
        is_name = entry.wording.istitle() and entry.capitals is not Capitals.HABIT
        heads = (e.shape.keys[n] for e in entry.instead for n in e.shape.heads()[:1])
        return (is_name and text.isalpha()) or any(singular(head) == head for head in heads)
    if entry.wording.isupper() and not (text.endswith("s") and text[:-1].isupper()):
        # "Apis" is a plural, but "https" and "CORS" are acronyms themselves.
        rarer = english.zipf(fit.head) < english.zipf(fit.head[:-1]) - 0.45
        return text.isupper() or not (rarer or english.zipf(fit.head) == 0)
    return False


def _applies(reading: Reading, setting: Setting) -> bool:
    entry, fit = reading
    text = setting.text
    if entry.chosen:
        return True
    if text.isupper() and text.isalpha() and len(text) <= LONGEST_ACRONYM and entry.is_ordinary:
        # "RAM" is no use of "ram". Where all is in capitals, "IT" is no acronym.
        if setting.is_shouted == entry.wording.isupper():
            return False
    elif entry.wording.isupper() and text.islower() and setting.after_number and len(text) < 4:
        return False  # A unit: "30 psi".
    if entry.aside.lower() in _VERB_MARKS and setting.after_determiner:
        return False
    # "Log in" is a verb and "login" a noun, so neither is a slip for the other.
    for joint in fit.joints:
        if not function_words().isdisjoint(joint.beside):
            if joint.written == " " and not (setting.after_determiner or _is_named(entry, text)):
                return False
            if joint.listed == " " and not setting.is_verb(joint.beside[0]):
                return False
    return True


def _is_named(entry: Entry, text: str) -> bool:
    """ "Linked In" is a name, and "linked in" is not."""
    return not is_plain(entry.wording) and not is_plain(text)


def _cases(reading: Reading, setting: Setting) -> set[Case]:
    """The differences of case that the place in the sentence does not explain."""
    cases = reading.fit.cases
    if not cases or setting.is_shouted:
        return set()
    if reading.entry.capitals is Capitals.HABIT:
        return cases & {Case.INNER}
    if setting.is_titled:
        return cases - {Case.RAISED, Case.RAISED_FIRST}
    return cases - {Case.RAISED_FIRST} if setting.opens_sentence else cases


def _closeness(reading: Reading, setting: Setting) -> tuple[bool, ...]:
    fit = reading.fit
    same = not fit.joints, not fit.accents, not _cases(reading, setting)
    return *same, fit.inflection is Inflection.NONE


def _is_in_name(entry: Entry, setting: Setting) -> bool:
    common = entry.wording.islower() or entry.capitals is Capitals.HABIT
    return (common or (entry.is_ordinary and entry.wording.istitle())) and setting.is_in_name


def _deprecated(banned: list[Reading], disputed: bool, setting: Setting) -> Ruling | None:
    entry, fit = reading = banned[0]
    offers = [other for found in banned for other in found.entry.instead]
    instead = tuple({other.wording.lower(): other for other in reversed(offers)}.values())[::-1]
    respelt = any(other.letters == entry.letters for other in instead)
    if _is_in_name(entry, setting) or setting.introduces_alias:
        return None
    one_word = len(entry.shape.keys) == 1 and entry.is_ordinary
    if one_word and not respelt and setting.is_part_of_compound:
        return None
    if fit.inflection is Inflection.VERB or _needs_a_verb(reading, instead, setting):
        doubt: Doubt | None = Doubt.VERB
    elif disputed or any(other.disputed for other in instead):
        doubt = Doubt.DISPUTED
    elif len(instead) > 1:
        doubt = Doubt.CHOICE
    elif any(_is_limited(other) for other in (entry, *instead)):
        doubt = Doubt.LIMITED
    else:
        # "Windows" may be deprecated where "windows" is not.
        named = Case.DROPPED in fit.cases and entry.capitals is not Capitals.HABIT
        lower = entry.is_ordinary and setting.text.islower() and setting.text.isalpha()
        # "The desire to" cannot become "the want to".
        verb = any(usage(other.letters).verb > 8 for other in instead)
        unsure = (named and lower) or (verb and setting.after_determiner and not entry.chosen)
        unsure = unsure or _may_differ(reading, setting)
        unsure = unsure or (not respelt and _is_noun_and_preposition(entry, setting))
        doubt = Doubt.MEANING if unsure else None
    return Ruling(reading, Fault.DEPRECATED, doubt, instead)


def _is_noun_and_preposition(entry: Entry, setting: Setting) -> bool:
    """ "The log on the server" is no use of "log on"."""
    first, *rest = entry.shape.keys
    is_phrasal = len(rest) == 1 and rest[0] in PREPOSITIONS and " " in setting.text
    return bool(is_phrasal and usage(first).noun and setting.next and setting.in_noun_phrase)


def _is_limited(entry: Entry) -> bool:
    only_verb = entry.aside.lower() in _VERB_MARKS and not usage(entry.shape.keys[0]).noun
    return bool(entry.aside) and not only_verb


def _needs_a_verb(reading: Reading, instead: Sequence[Entry], setting: Setting) -> bool:
    """Whether it is a verb here that the other name could not stand for: "monitor the level"."""
    entry, fit = reading
    if not instead or not (fit.joints or entry.deprecated):
        return False
    words, other = Shape.of(setting.text).keys, instead[0]
    phrasal = len(words) > 1 and words[1] in PREPOSITIONS
    word = singular(words[0 if phrasal else -1])
    if other.letters == entry.letters:
        if phrasal and " " in setting.text and " " not in other.wording:  # "Back up", "backup".
            return not (setting.after_determiner or entry.chosen or _is_named(other, setting.text))
        if words[1:] and not other.shape.keys[1:] and word != words[-1] and usage(word).verb > 3:
            # "The air flows through it."
            goes_on = setting.next in PREPOSITIONS - {"of"} or setting.next.endswith("ly")
            return (goes_on and not entry.chosen) or setting.next in ("the", "a", "an")
        theirs = usage(other.shape.keys[other.verb])
        return any(theirs) and not theirs.verb and setting.is_verb(word)
    ours, theirs = usage(word), usage(other.shape.keys[0])
    if fit.inflection is Inflection.NUMBER and other.verb and ours.verb > 6 and theirs.verb > 6:
        return not setting.after_determiner  # "Hangs" would need "stops responding".
    unknown = not (any(ours) or any(theirs) or other.shape.keys[1:])
    only_verb = ours.verb and not ours.noun
    return setting.is_verb(word) and not (unknown or only_verb or _is_mostly_verb(other))


def _is_mostly_verb(entry: Entry) -> bool:
    shares = usage(entry.shape.keys[0])
    return shares.verb > 0 and shares.noun < 3


def _may_differ(reading: Reading, setting: Setting) -> bool:
    """A dark room is not a darkroom, and a flow kit need not be FlowKit."""
    entry, fit = reading
    if entry.chosen:
        return False
    text = setting.text
    for written, listed, beside in fit.joints:
        if written == " " and not function_words().isdisjoint(beside):
            return not _is_named(entry, text)
        if {written, listed} == {"", " "} and all(map(is_ordinary, beside)):
            coined = written and text.islower() and not all(map(is_plain, entry.shape.words))
            free = written or is_ordinary("".join(beside))
            if coined or (free and usage(beside[0]).other > _MOSTLY):
                return True
    # "Rita" may be a person, whatever RITA stands for.
    may_be_name = entry.wording.isupper() and text.istitle() and not setting.opens_sentence
    sayable = text.isalpha() and any(vowel in text.lower() for vowel in "aeiouy")
    known = len(text) > 3 and english.zipf(text.lower()) >= _KNOWN_ZIPF
    return may_be_name and sayable and (known or entry.wording in entry.concept.acronyms)


def _spelt(reading: Reading, setting: Setting) -> Ruling:
    """Judges a use of a name that is allowed."""
    entry = reading.entry
    fault = None if entry.aside or _is_in_name(entry, setting) else _misspelling(reading, setting)
    if not fault:
        return Ruling(reading)
    if _needs_a_verb(reading, (entry,), setting):
        return Ruling(reading, fault, Doubt.VERB, (entry,))
    return Ruling(
        reading, fault, Doubt.MEANING if _may_differ(reading, setting) else None, (entry,)
    )


def _misspelling(reading: Reading, setting: Setting) -> Fault | None:
    entry, fit = reading
    cases, text = _cases(reading, setting), setting.text
    # A list with no capitals at all says nothing of DNA, and a placard may shout any phrase.
    silent = entry.wording.islower() and entry.capitals is Capitals.LIKELY
    placard = text.isupper() and (entry.is_ordinary or entry.capitals is Capitals.HABIT)
    placard &= not entry.chosen and all(map(is_plain, entry.shape.words))
    if Case.INNER in cases and (silent or placard):
        cases = set()
    if Case.INNER in cases or fit.accents or fit.inflection is Inflection.OTHER_PLURAL:
        return Fault.SPELLING
    if fit.joints and not _depends_on_position(reading):
        return Fault.SPELLING
    if fit.joints and _is_misplaced(reading, setting):
        return Fault.SPELLING
    if Case.DROPPED in cases:
        return Fault.CAPITALS_DROPPED
    if cases and not setting.may_have_capitals:
        one_word = entry.is_ordinary and not entry.shape.keys[1:]  # "Earth", "the Contractor"
        meant = one_word or any(map(_is_proper_name, text.split())) or not setting.is_mid_sentence
        if entry.chosen or not meant:
            return Fault.CAPITALS_ADDED
    # A list does not say how to write a compound in each position. A choice between the two does.
    return Fault.POSITION if entry.chosen and fit.joints and setting.position else None


def _is_proper_name(word: str) -> bool:
    word = word.removesuffix("'s").removesuffix("’s")
    return is_proper(word) or english.noun_fields().get(word.lower()) == "name"


def _depends_on_position(reading: Reading) -> bool:
    """ "A long-term plan" and "in the long term" are one compound, rightly written two ways."""
    entry, fit = reading
    changes = {joint[:2] for joint in fit.joints}
    if len(fit.joints) < len(entry.shape.joints):
        return False
    words = entry.is_ordinary and all(len(key) > 1 and key.isalpha() for key in entry.shape.keys)
    return changes == {("-", " ")} or (changes == {(" ", "-")} and words)


def _is_misplaced(reading: Reading, setting: Setting) -> bool:
    if reading.fit.joints[0].written == " ":
        return setting.position is Context.BEFORE_NOUN
    # After a verb it may still be an adjective: "the effect is long-term".
    is_noun = setting.after_determiner or usage(reading.entry.shape.keys[0]).other < _MOSTLY
    return setting.position is Context.ENDS_PHRASE and is_noun
