"""The capitals that a place in a sentence asks of the name that stands there."""

import re
from collections.abc import Iterable

from termdesk.domain.document import Block, BlockKind
from termdesk.domain.term import Context, Occurrence
from termdesk.language import english
from termdesk.language.inflection import word_set

REACH = 80  # Characters on each side of a use that have a say in its form.

_WORD = re.compile(r"[^\W\d_][^\W_]*(?:['’][a-z]+)?")
_MINOR = word_set("a an and as at but by for from in into nor of on or per the to via vs with")
_TITLES = (BlockKind.HEADING, BlockKind.CAPTION, BlockKind.CELL)
_OPENERS = r"[\s\"“‘'(\[]*"
_SENTENCE_START = re.compile(
    rf"(?:^[\W\d]*|(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bvs)[.!?][\"”’')]*\s){_OPENERS}$"
)
_CLAUSE_START = re.compile(rf"(?:[:“\"‘(\[—–•|)]|\s-|^[A-Z\d][.\d]*\s){_OPENERS}$")
_NAME_BEFORE = re.compile(rf"\b([A-Z][a-z]+) (?:(?:{'|'.join(sorted(_MINOR))}) ){{0,2}}$")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")
_SHORT = word_set("am id it led ram us who")  # Common words that are also acronyms.
_COMMON_ZIPF = 4.5
_LONGEST_ACRONYM = 5
_LONGEST_TITLE = 200


def opens_sentence(before: str) -> bool:
    return _SENTENCE_START.search(before) is not None


def before(block: Block, offset: int) -> str:
    """The text that leads up to `offset`. If it is cut short, it does not look like a start."""
    return block.text[:offset] if offset <= REACH else "x" + block.text[offset - REACH : offset]


def in_title_case(text: str) -> bool | None:
    """None if it has no word that would tell."""
    words = _WORD.findall(text[:_LONGEST_TITLE].replace("-", "x"))[1:]
    telling = [word for word in words if word.lower() not in _MINOR and word[1:].islower()]
    return all(word[0].isupper() for word in telling) if telling else None


def titles_headings(blocks: Iterable[Block]) -> bool:
    headings = [in_title_case(block.text) for block in blocks if block.kind is BlockKind.HEADING]
    return headings.count(True) > headings.count(False)


def is_shouted(block: Block, use: Occurrence, wording: str) -> bool:
    """Capitals throughout, and not because it is an acronym or because they are the fault."""
    old = block.text[use.start : use.end]
    if not old.isupper():
        return False
    around = _WORD.findall(before(block, use.start))[-2:]
    around += _WORD.findall(block.text[use.end : use.end + REACH])[:2]
    loud = [word.lower() for word in around if word.isupper() and len(word) > 1]
    common = [word for word in loud if english.zipf(word) >= _COMMON_ZIPF and word not in _SHORT]
    if common and (len(loud) > 1 or len(loud) == len(around)):
        return True
    if old.lower() == wording.lower() and around:
        return False
    words = _WORD.findall(old.lower())
    if len(words) > 1:
        return any(len(word) > 3 and english.zipf(word) for word in words)
    return len(old) > _LONGEST_ACRONYM and not any(char.isdigit() for char in old)


def shouted(wording: str) -> str:
    return _WORD.sub(lambda word: word[0] if _is_fixed(word[0]) else word[0].upper(), wording)


def capitalised(wording: str, block: Block, use: Occurrence, titled_headings: bool) -> str:
    """A word with capitals of its own, such as eSIM, never changes."""
    old, lead = block.text[use.start : use.end], before(block, use.start)
    if _is_title(wording, block, use, titled_headings):
        wording = _in_title(wording, old)
    first, old_first = _WORD.match(wording), _WORD.match(old)
    if not (first and first[0].islower()) or (old_first and old_first[0].islower()):
        return wording
    by_position = bool(old_first) and old[0].isupper() and not _is_fixed(old.split()[0])
    by_position = by_position and not old.split()[0].isupper()
    is_same = old_first and old_first[0].lower() == first[0]
    if is_same and not by_position and first[0] not in english.noun_fields():
        return wording  # "NPM" is corrected to "npm", not to "Npm".
    forced = use.context & Context.FORCED_CAPITAL or _CLAUSE_START.search(lead)
    if opens_sentence(lead) or (by_position and forced):
        return wording[0].upper() + wording[1:]
    return wording


def _is_fixed(word: str) -> bool:
    return not word.isupper() and any(letter.isupper() for letter in word.split("-")[0][1:])


def _is_title(wording: str, block: Block, use: Occurrence, titled_headings: bool) -> bool:
    old = block.text[use.start : use.end]
    own = in_title_case(old)
    if own is False or old.islower():
        return False
    if block.kind in _TITLES and len(block.text) <= _LONGEST_TITLE:
        whole = in_title_case(block.text)
        if whole or (whole is None and block.kind is BlockKind.HEADING):
            return whole or titled_headings
    if old.lower() == wording.lower() or not old.istitle():
        return False
    # A title that a sentence quotes: "see Replacing the Safety Valve".
    lead = before(block, use.start)
    name = _NAME_BEFORE.search(lead)
    in_name = name and not opens_sentence(lead[: name.start()])
    quoted = own and lead.endswith(("“", '"', "‘"))
    return bool(in_name or quoted or (own and _NAME_AFTER.match(block.text, use.end)))


def _in_title(wording: str, old: str) -> str:
    after_hyphens = not re.search("-[a-z]{4}", old)  # Some styles write "High-pressure Hose".

    def titled(word: re.Match[str]) -> str:
        joined = wording[word.start() - 1 : word.start()] if word.start() else ""
        is_small = word[0] in _MINOR or (joined == "-" and not after_hyphens)
        if not word[0].islower() or (joined and is_small) or joined.isdigit() or joined == ".":
            return word[0]
        return word[0].capitalize()

    return _WORD.sub(titled, wording)
