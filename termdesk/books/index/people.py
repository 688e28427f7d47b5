"""Finds the people among the topics, and files each by surname."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from termdesk.books.index import words
from termdesk.books.index.book import Book
from termdesk.books.index.topic import START, Topic
from termdesk.language import english
from termdesk.language.inflection import word_set

_HONORIFICS = ("Dr", "Mr", "Mrs", "Ms", "Prof", "Sir", "Dame", "Justice")
_NAME = r"(?:(?:Mc|Mac|O['’]|[DL][ae])?[A-ZÀ-Þ][a-zß-ÿĀ-ž]+(?:-[A-ZÀ-Þ][a-zß-ÿ]+)?)"
_PARTICLES = r"(?:(?:van|von|de|der|den|du|da|la) ){0,2}"
_GIVEN = rf"(?:(?:{_NAME} |[A-Z]\. ?){{1,3}}{_PARTICLES})"
_PERSON = re.compile(rf"({_GIVEN})?({_NAME})")
_GIVEN_BEFORE = re.compile(rf"(?<![\w.-]){_GIVEN}$")
_ADDRESSED = tuple(f"{title}. " for title in _HONORIFICS)
_LIFE = re.compile(r" \(\d{4}[–-]|,? (?:who|and (?:his|her))\b")
_CITED = re.compile(
    r",? (?:et al|&|and colleagues|\(?(?:1[89]|20)\d\d)|(?:, | and )[A-Z]\w+,? [(&\d]"
)
_THE = re.compile(r"\b(?:[Tt]he|an?|in|at) $")
_HE_OR_SHE = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him)\b")
_NOT_FORENAMES = word_set(
    "Admiral Baron Bishop Black Captain Cardinal Count Dame Dr. El First General Great Iron King "
    "La Lady Le Little Lord Mother Mrs. Old President Prince Saint Santa Sir St. Sun The Uncle Van"
)
_SAMPLE = 30


@cache
def _famous() -> frozenset[str]:
    return frozenset(english.entries(words.PEOPLE))


@cache
def _forenames() -> frozenset[str]:
    """Not "Great" or "Red", though someone's name starts so."""
    firsts = Counter(name.partition(" ")[0] for name in _famous())
    names = (name for name, uses in firsts.items() if uses > 2 or not words.is_common(name))
    return frozenset(names) - _NOT_FORENAMES


def file_people(topics: Iterable[Topic], book: Book) -> list[Topic]:
    """A surname joins its full name. One that the book only cites, as "(Lee, 2004)", is dropped."""
    kept: list[Topic] = []
    people: dict[tuple[str, str], Topic] = {}
    alone: list[Topic] = []
    for topic in topics:
        file_if_person(topic, book)
        surname, _, given = (topic.filed_as or "").partition(", ")
        if known := people.get((surname, given[:1])):
            known.absorb(topic)
        elif given:
            kept.append(people.setdefault((surname, given[0]), topic))
        elif re.fullmatch(_NAME, topic.wording):
            alone.append(topic)
        else:
            kept.append(topic)
    namesakes: dict[str, list[Topic]] = defaultdict(list)
    for (surname, _), topic in people.items():
        namesakes[surname].append(topic)
    for topic in alone:
        word = topic.wording
        if len(namesakes[word]) == 1 and not _is_cited(topic, book):
            namesakes[word][0].absorb(topic)
        elif not (namesakes[word] or _is_cited(topic, book) or _is_character(topic, book)):
            kept.append(topic)
    return kept


def file_if_person(topic: Topic, book: Book) -> None:
    name = _PERSON.fullmatch(topic.wording)
    if name and (given := _full_name(topic, name[1] or "", name[2], book)):
        topic.filed_as = f"{name[2]}, {given}"


def _is_character(topic: Topic, book: Book) -> bool:
    """Someone known by one name, such as the Kate of a worked example, but not Plato."""
    is_forename = topic.wording in _forenames()
    if topic.is_title or (words.field(topic.wording) == "name" and not is_forename):
        return False
    starts = topic.mentions[:_SAMPLE, START].tolist()
    spoken_of = sum(bool(_HE_OR_SHE.search(book.after(start, 200))) for start in starts)
    return 4 * spoken_of >= len(starts) or (is_forename and not topic.definition)


def _full_name(topic: Topic, given: str, surname: str, book: Book) -> str | None:
    """What stands before the surname, if the text shows that this is a person."""
    found: Counter[str] = Counter()
    vouched = set()
    things = 0
    for start, end, _ in topic.mentions[:_SAMPLE].tolist():
        before = book.before(end - len(surname), 70)
        match = _GIVEN_BEFORE.search(before)
        names = match[0].strip() if match else ""
        lead = before[: match.start()] if match else before
        things += bool(_THE.search(book.before(start, 5)))
        names, titled = _without_titles(names, book)
        if names and not re.match(r" [A-Z][a-z]", book.after(end, 3)):
            found[names] += 1
            role = words.field(lead.split()[-1]) if lead.strip() else None
            if (
                titled
                or lead.endswith(_ADDRESSED)
                or role == "person"
                or _LIFE.match(book.after(end, 12))
            ):
                vouched.add(names)
    for names, _ in found.most_common(2):
        whole, first = f"{names} {surname}", names.split(" ")[0]
        if given and not names.endswith(given.strip()):
            continue
        if whole in _famous():
            return names
        is_word = book.spellings[surname.lower()] > 0
        if words.field(whole) or 2 * things > min(len(topic.mentions), _SAMPLE):
            continue
        is_given = first in _forenames() or re.fullmatch(r"[A-Z]\. ?[A-Z]\.", names)
        evidence = bool(is_given) + (names in vouched) + (not is_word and not words.field(surname))
        if (is_given or names in vouched) and evidence + (not is_word) >= 2:
            return names
    return None


def _without_titles(names: str, book: Book) -> tuple[str, bool]:
    """Drops "Professor", and a word that has its capital only from opening the sentence."""
    titled = False
    while names:
        first, _, rest = names.partition(" ")
        is_title = first in _HONORIFICS or words.field(first) == "person"
        is_word = book.spellings[first.lower()] > 0 or english.zipf(first.lower()) > 5.3
        if first.endswith(".") or first in _forenames() or not (is_title or is_word):
            break
        names, titled = rest, titled or is_title
    return names, titled


def _is_cited(topic: Topic, book: Book) -> bool:
    ends = (topic.mentions[:_SAMPLE, START] + len(topic.wording)).tolist()
    return 3 * sum(bool(_CITED.match(book.after(end, 30))) for end in ends) >= max(len(ends), 1)
