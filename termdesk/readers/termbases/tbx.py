"""The English entries of a TBX file, of 2008 ("martif") or of 2019 (version 3)."""

import re
from collections.abc import Iterator
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.domain.termbase import MATCH_CASE_NOTE, PATTERN_NOTE, Concept
from termdesk.readers.elements.tree import Element
from termdesk.readers.elements.xml_parser import open_xml
from termdesk.readers.request import Request
from termdesk.readers.sources import Sources
from termdesk.readers.termbases.entry import Entry, Standing, standing_of

_LANGUAGES = ("langSet", "langSec")
_TERMS = ("tig", "ntig", "termSec")
_STATUSES = ("administrativestatus", "normativeauthorization", "usagestatus", "status")
_CREDIT = re.compile(r"(?:\w-)?Source:")
_ENGLISH = re.compile(r"(?i)en(?:g|glish)?(?![a-z])")


def read(path: Path) -> list[Concept]:
    root = open_xml(path, Sources(Request(path, path.parent)))
    if root.tag.lower() not in ("martif", "tbx"):
        raise FileError(path, "is XML, but not a TBX term list")
    entries = list(root.search("termEntry", "conceptEntry"))
    concepts = [concept for entry in entries for concept in _entry(entry, root).concepts()]
    if entries and not concepts:
        languages = sorted({part.get("lang") for part in root.search(*_LANGUAGES)})
        raise FileError(path, f"has no English terms; its languages are {', '.join(languages)}")
    return concepts


def _entry(concept: Element, root: Element) -> Entry:
    entry = Entry()
    default = root.get("lang", "en")
    english = [x for x in concept.elements(*_LANGUAGES) if _ENGLISH.match(x.get("lang", default))]
    terms = [term for language in english for term in language.elements(*_TERMS)]
    for level in (*english, concept, *terms):
        for group in (*level.elements("descripGrp"), level):
            if definition := _value(group, "definition"):
                entry.describe(definition, "" if entry.definition else _value(group, "source"))
    for level in (*english, concept):
        entry.describe(source=_value(level, "source"))
        entry.related |= dict.fromkeys(_values(level, "crossreference"))
    for language in english:
        advice = (note for note in _values(language, "note") if not _CREDIT.match(note))
        entry.describe(note=next(advice, ""))
    for term in terms:
        _add(term, entry)
    return entry


def _add(term: Element, entry: Entry) -> None:
    parts = [term, *term.search("termGrp", "termNoteGrp", "descripGrp")]

    def values(*names: str) -> list[str]:
        return [value for part in parts for value in _values(part, *names)]

    standing = next(filter(None, map(standing_of, values(*_STATUSES))), Standing.UNMARKED)
    abbreviated = Standing.ACRONYM in map(standing_of, values("termtype"))
    if abbreviated and standing in (Standing.UNMARKED, Standing.ADMITTED):
        standing = Standing.ACRONYM
    if PATTERN_NOTE in values("note"):
        standing = Standing.PATTERN
    entry.match_case |= MATCH_CASE_NOTE in values("note")
    entry.describe(note=next(iter(values("usagenote")), ""))
    for name in values("term")[:1]:
        entry.add(name, standing, "verb" in map(str.lower, values("partofspeech")))


def _values(parent: Element, *categories: str) -> Iterator[str]:
    """A data category is named by an element's type, or in the DCT style by its tag."""
    for child in parent.elements():
        if child.get("type", child.tag).lower() in categories and (words := child.words()):
            yield words


def _value(parent: Element, category: str) -> str:
    return next(_values(parent, category), "")
