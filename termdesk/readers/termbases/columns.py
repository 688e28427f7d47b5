"""Works out what each column of a term list holds."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from termdesk.readers.termbases.entry import FORBIDDING, Standing, plain_words, standing_of


class Role(Enum):
    TERM = auto()
    PREFERRED = auto()
    ADMITTED = auto()
    DEPRECATED = auto()
    ACRONYM = auto()
    PATTERN = auto()
    STATUS = auto()
    APPROVED_MARK = auto()  # Yes or no, of the term in its row.
    FORBIDDEN_MARK = auto()
    CONCEPT = auto()
    DEFINITION = auto()
    SOURCE = auto()
    NOTE = auto()
    RELATED = auto()
    MATCH_CASE = auto()
    LANGUAGE = auto()
    PART_OF_SPEECH = auto()
    REPLACE = auto()  # "Find, Replace" and "Replace, With" mean opposite things by it.
    OTHER = auto()


NAMING = (Role.TERM, Role.PREFERRED, Role.ADMITTED, Role.DEPRECATED, Role.ACRONYM, Role.PATTERN)
Columns = dict[Role, list[int]]

YES = frozenset(("yes", "y", "true", "1", "x", "✓", "✔"))
NO = frozenset(("no", "n", "false", "0", "✗", "✘"))
_IGNORED = re.compile(
    r"\b(?:french|german|spanish|portuguese|italian|dutch|swedish|danish|norwegian|finnish|polish|"
    r"czech|russian|ukrainian|greek|turkish|arabic|hebrew|hindi|chinese|japanese|korean|target|"
    r"owner|author|category|domain|subject|translation|fr|de|es|pt|nl|sv|da|fi|pl|cs|ru|tr|ar|zh|ja|ko)\b"
)
# Words that add nothing to a heading's meaning. All else in it must be known.
_FILLER = re.compile(
    r"\b(?:english|en|eng|us|gb|uk|this|these|the|our|list|of|optional|if any|required|\d+)\b"
)
_NAME = r"(?:(?:term|word|name|phrase|spelling|form|wording|label|expression)s?|terminology)"
_HEADINGS = {
    Role.PATTERN: r"(?:deprecated )?(?:regex(?:es|p)?|regular expressions?)",
    Role.MATCH_CASE: r"match case|case sensitiv\w+",
    Role.STATUS: r"(?:\w+ )?status|state|approval|standing|usage label",
    Role.DEFINITION: r"(?:\w+ )?(?:definition|descr\w*|desc|meaning|explanation)s?|def|gloss",
    Role.SOURCE: r"(?:definition )?sources?|source definition|references?",
    Role.NOTE: r"(?:\w+ )?(?:note|comment|remark)s?|usage|guidance|reason|why|rationale",
    Role.RELATED: rf"related(?: {_NAME}| concepts?)?|see also|cross references?",
    Role.LANGUAGE: r"lang(?:uage)?(?: code)?|locale",
    Role.PART_OF_SPEECH: r"part speech|pos|word class",
    Role.CONCEPT: r"concepts?(?: id| no| number)?|entry (?:id|no|number)|c?id",
    Role.ACRONYM: r"(?:(?:acronym|abbreviation|initialism)s? ?(?:or |and )?)+|abbr\w*|short forms?",
    Role.REPLACE: r"replace",
    Role.DEPRECATED: rf"(?:{_NAME} )?(?:to )?(?:{FORBIDDING}|wrong|bad|old|former|legacy|not|from|"
    rf"find|(?:use )?instead_of|rather than|replaces|used for|misspell\w+|hidden|blocked)"
    rf"(?: (?:use|using|say|write|{_NAME}|synonyms?|variants?|alternatives?|usage))*",
    Role.PREFERRED: rf"(?:{_NAME} )?(?:to )?(?:prefer(?:red)?|pref|(?:do )?use|do|say|write|try|"
    r"approved|correct(?:ion)?|right|good|recommended|standard|new|official|canonical|instead|"
    r"better|simpler|plain(?: language)?|"
    r"replacements?|(?:replaced?|change) (?:with|by|to)|with|to|suggest\w+|substitute|should be)"
    rf"(?: (?:instead|{_NAME}|alternatives?|replacements?|usage))*",
    Role.ADMITTED: r"(?:also |other )?(?:admitted|allowed|accept\w+|permitted|synonyms?|"
    r"alternat\w+|alt|variants?|variations?|alias(?:es)?|aka|known as|called|other)"
    rf"(?: (?:{_NAME}|synonyms?|variants?|alternatives?))*",
    Role.TERM: rf"(?:(?:source|main|glossary|key|full|long|concept|product|technical|business) )?"
    rf"{_NAME}(?: (?:or |and )?(?:{_NAME}|acronyms?|abbreviations?))?|entry|entries|headwords?|"
    r"keywords?|stands for|expansion|spel(?:led|t) out|in full",
}
_PATTERNS = {role: re.compile(heading) for role, heading in _HEADINGS.items()}
_LONGEST_HEADING = 60


def role_of(heading: str) -> Role | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    words = plain_words(heading)
    if _IGNORED.search(words):
        return Role.OTHER
    # "Don't use (deprecated)" and "Avoid / Don't use" each say it twice.
    for wording in (words, plain_words(re.split(r"[(/]", heading)[0])):
        kept = " ".join(_FILLER.sub("", wording.replace("instead of", "instead_of")).split())
        if not kept and re.match(r"en(?:g|glish)?\b", wording):
            return Role.TERM
        if role := next((r for r, sign in _PATTERNS.items() if sign.fullmatch(kept)), None):
            return role
    return None


def names_terms(roles: Sequence[Role | None]) -> bool:
    sourced = Role.SOURCE in roles and Role.OTHER in roles  # "Source, Target"
    return sourced or any(role in (*NAMING, Role.CONCEPT, Role.REPLACE) for role in roles)


def columns_of(header: Sequence[str], body: Sequence[Sequence[str]]) -> Columns:
    """By each heading, and by what stands under it."""
    columns: Columns = defaultdict(list)
    for number, heading in enumerate(header):
        values = {row[number].casefold() for row in body if number < len(row)} - {""}
        role = role_of(heading)
        if values and values <= YES | NO and role in (Role.PREFERRED, Role.ADMITTED, Role.STATUS):
            role = Role.APPROVED_MARK
        elif values and values <= YES | NO and role is Role.DEPRECATED:
            role = Role.FORBIDDEN_MARK
        elif role in (None, Role.NOTE, Role.PREFERRED) and _are_statuses(values):
            role = Role.STATUS
        columns[role or Role.OTHER].append(number)
    if replace := columns.pop(Role.REPLACE, None):
        columns[Role.DEPRECATED if columns[Role.PREFERRED] else Role.PREFERRED] += replace
    if not (columns[Role.TERM] or columns[Role.PREFERRED]):
        if columns[Role.DEPRECATED] and columns[Role.ADMITTED]:  # "Avoid, Alternative"
            columns[Role.PREFERRED] = [columns[Role.ADMITTED].pop(0)]
        else:
            spare = [n for n in columns[Role.CONCEPT] if not _numbers_concepts(header[n])]
            if not any(columns[role] for role in NAMING):
                spare += [n for n in columns[Role.SOURCE] if columns[Role.OTHER]]
            columns[Role.TERM] = spare[:1]
    return columns


def _numbers_concepts(heading: str) -> bool:
    return plain_words(heading) not in ("concept", "concepts")


def _are_statuses(values: set[str]) -> bool:
    if not 0 < len(values) <= 12 or any(len(value.split()) > 3 for value in values):
        return False
    standings = set(map(standing_of, values))
    return None not in standings and bool(standings - {Standing.PREFERRED, Standing.ACRONYM})
