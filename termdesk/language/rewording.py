"""Fits a preferred name into the sentence where another name stands."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from termdesk.domain.document import Block, BlockKind, Document
from termdesk.domain.finding import Finding, Rule
from termdesk.domain.term import Context, Occurrence
from termdesk.language import capitals, inflection
from termdesk.language.inflection import head_word, in_plural, in_singular, is_plural, with_head
from termdesk.language.wording import singular

_POSSESSIVE = re.compile(r"['’][sS]\b|(?<=[sS])['’](?= \w)")
_OWN_POSSESSIVE = re.compile(r"(?:['’][sS]|(?<=[sS])['’])$")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘][^'’]*$")
_ARTICLE = re.compile(r"(?<![\w./'’-])(an?) [\"“‘'(\[]?$", re.IGNORECASE)
_LABEL = re.compile(r"\b(?:TYPE|CLASS|GRADE|MODEL|SERIES|PHASE|GROUP|APPENDIX|PART|PORT|LEVEL) $")
_MANY = r"these|those|both|many|several|few|two|three|four|five|six|ten|[2-9]|\d\d+"
_MANY_BEFORE = re.compile(rf"\b(?:{_MANY}) $", re.IGNORECASE)
_MANY_AFTER = re.compile(r" (?:are|were|have|do)\b")
_MODIFIERS = r"(?:(?!(?:the|of|in|on|to|for|from|with|at|by|and|or) )[\w-]+ ){0,3}$"
_ONE = "an?|one|each|every|another"
_ONE_BEFORE = re.compile(rf"\b(?:{_ONE}) {_MODIFIERS}", re.I)
_COUNTED = re.compile(rf"\b(?:(?:this|that) (?:\w+ )?$|(?:{_ONE}|{_MANY}) {_MODIFIERS})", re.I)
_OBJECT = re.compile(r"\b(?:in|on|to|for|from|with|at|by|see|read) (?:the |your |our )?$", re.I)
_NEVER_LAST = inflection.word_set("approx. ca. cf. e.g. fig. i.e. no. viz. vs.")
_NEW_SENTENCE = re.compile(r" [“\"(]?[A-Z]")
_CLAUSE_END = re.compile(r"[.:;!?)]|$")


class Rewording(NamedTuple):
    """`use` is widened over an article, possessive or full stop, which `text` then holds too."""

    use: Occurrence
    text: str
    name: str  # Without those.
    doubt: str | None = None  # Why the writer had better do it.


class Reworder:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._titled_headings: dict[int, bool] = {}

    def of_finding(self, finding: Finding) -> Iterator[tuple[Occurrence, Rewording | None]]:
        """Each place to change, and how, if the finding has a preferred name."""
        names = finding.names if finding.rule is Rule.LISTED else ()
        listed = {use: name.wording for name in names for use in name.uses}
        for use in finding.occurrences:
            yield (
                use,
                self.of(use, finding.preferred, listed.get(use)) if finding.preferred else None,
            )

    def of(self, use: Occurrence, preferred: str, listed: str | None = None) -> Rewording:
        """`listed` is the unwanted name as a term list gives it, whose number is then meant."""
        block = self._documents[use.document].blocks[use.block]
        preferred = " ".join(preferred.split())
        owning = _OWN_POSSESSIVE.search(use.text(self._documents))
        if owning and not _OWN_POSSESSIVE.search(preferred):
            use = use._replace(end=use.end - len(owning[0]))
        name, doubt = _inflected(block, use, preferred, listed)
        if "’" in block.text:
            name = name.replace("'", "’")
        if _stands_already(block, use, name):
            return Rewording(use, use.text(self._documents), name)
        article = inflection.article(name)
        if loud := capitals.is_shouted(block, use, name):
            name = capitals.shouted(name)
        else:
            name = capitals.capitalised(name, block, use, self._titles_headings(use.document))
        start, opening = _with_article(block, use, name, article, loud)
        end, closing = _with_possessive(block, use, name, loud)
        if not closing:
            end, closing, unsure = _with_full_stop(block, use, name)
            doubt = doubt or unsure
        return Rewording(use._replace(start=start, end=end), opening + name + closing, name, doubt)

    def _titles_headings(self, document: int) -> bool:
        if document not in self._titled_headings:
            blocks = self._documents[document].blocks
            self._titled_headings[document] = capitals.titles_headings(blocks)
        return self._titled_headings[document]


def _letters(wording: str) -> str:
    return "".join(filter(str.isalnum, wording.casefold()))


def _stands_already(block: Block, use: Occurrence, name: str) -> bool:
    """A bare "filter" is not made "oil filter" where it already follows "oil"."""
    old = block.text[use.start : use.end].lower()
    start = use.start - (offset := name.lower().find(old))
    is_longer = offset >= 0 and start >= 0 and len(name) > len(old)
    return is_longer and block.text[start : start + len(name)].lower() == name.lower()


def _inflected(
    block: Block, use: Occurrence, preferred: str, listed: str | None
) -> tuple[str, str | None]:
    old = block.text[use.start : use.end]
    if _letters(old) == _letters(preferred):
        return preferred, None
    word, wanted = head_word(old).lower(), head_word(preferred).lower()
    if word == wanted:
        return preferred, None
    lead, rest = capitals.before(block, use.start), block.text[use.end : use.end + capitals.REACH]
    # "Esims" is a plural that is misspelt, where "eSIMs" in a list is one that is not wanted.
    is_meant = listed == in_plural(preferred) or not use.context & Context.PLURAL
    if listed and is_meant and _letters(old) == _letters(listed) == _letters(in_plural(preferred)):
        return preferred, None  # The list itself prefers "afterward" to "afterwards".
    many = _is_many(old, use, preferred, listed, lead, rest)
    if many and singular(word) == wanted:
        return with_head(preferred, word), None  # Whether "indexes" or "indices" is another matter.
    if many:
        name = in_plural(preferred)
    elif listed and not is_plural(listed) and singular(wanted) != word:
        name = preferred
    else:
        name = in_singular(preferred)
    loses_count = head_word(name).lower() in inflection.UNCOUNTED - {word}
    if loses_count and not use.context & Context.BEFORE_NOUN and _ONE_BEFORE.search(lead):
        return name, f"“{name}” cannot be counted, so the sentence may need rewording"
    new_many = is_plural(name) or (many and name != preferred)
    agrees = many == new_many or head_word(name).lower() in inflection.UNCHANGING
    if agrees or (not _COUNTED.search(lead) and (_OBJECT.search(lead) or _CLAUSE_END.match(rest))):
        return name, None
    return name, f"“{name}” differs in number, so the sentence may need rewording"


def _is_many(
    old: str, use: Occurrence, preferred: str, listed: str | None, lead: str, rest: str
) -> bool:
    word = head_word(old).lower()
    if word in inflection.UNCHANGING:
        evident = _MANY_BEFORE.search(lead) or _MANY_AFTER.match(rest)
        return bool(evident or use.context & Context.PLURAL)
    for known in filter(None, (listed, preferred)):
        if _letters(known) != _letters(old) == _letters(in_plural(known)):
            return True
    is_listed = listed is not None and _letters(listed) == _letters(old)
    tagged = bool(use.context & Context.PLURAL) and old.endswith("s") and not is_listed
    return tagged or is_plural(old)


def _with_article(
    block: Block, use: Occurrence, name: str, article: str, loud: bool
) -> tuple[int, str]:
    lead = capitals.before(block, use.start)
    found = _ARTICLE.search(lead)
    old = block.text[use.start : use.end]
    if not found or found[1].lower() == article or old.split()[0] == name.split()[0]:
        return use.start, ""
    start = use.start - len(found[0])
    if any(span.start <= start < span.end and not span.style.is_prose for span in block.spans):
        return use.start, ""
    if found[1][0] == "A":
        earlier = lead[: found.start()]
        is_article = capitals.opens_sentence(earlier) or earlier.endswith((": ", "“", '"', "("))
        if found[1] == "A" and not is_article and (not loud or _LABEL.search(earlier)):
            return use.start, ""  # "Type A valve".
        article = article.upper() if loud else article.capitalize()
    return start, article + found[0][len(found[1]) :]


def _with_possessive(block: Block, use: Occurrence, name: str, loud: bool) -> tuple[int, str]:
    found = _POSSESSIVE.match(block.text, use.end)
    if not found or (len(found[0]) == 1 and _OPEN_QUOTE.search(capitals.before(block, use.start))):
        return use.end, ""
    if name[-1] not in "sS":
        return found.end(), found[0][0] + ("S" if loud else "s")
    return found.end(), found[0][0] if is_plural(name) else found[0]


def _with_full_stop(block: Block, use: Occurrence, name: str) -> tuple[int, str, str | None]:
    """An abbreviation's dot may end the sentence too. The last item is any doubt of that."""
    old, rest = block.text[use.start : use.end].lower(), block.text[use.end : use.end + 3]
    if name.endswith("."):
        return use.end + (rest.startswith(".") and not rest.startswith("..")), "", None
    if not old.endswith("."):
        return use.end, "", None
    if not rest:
        is_sentence = block.kind is BlockKind.PARAGRAPH or ". " in block.text[: use.start]
        if is_sentence or not use.start or block.kind is BlockKind.HEADING:
            return use.end, "." * (is_sentence and use.start > 0), None
    elif old in _NEVER_LAST or not _NEW_SENTENCE.match(rest):
        return use.end, "", None
    elif old == "etc.":
        return use.end, ".", None
    return use.end, "", "its last dot may also end the sentence"
