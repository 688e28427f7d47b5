"""What stands around a wording in its sentence."""

import re
from bisect import bisect_right
from functools import cached_property

from termdesk.domain.document import Block, BlockKind
from termdesk.domain.term import Context
from termdesk.language import english
from termdesk.language.dictionary import (
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    function_words,
    is_ordinary,
    usage,
)
from termdesk.language.inflection import word_set
from termdesk.language.masking import MASK, masked
from termdesk.language.wording import singular

_REACH = 100  # Characters on each side.
_QUOTATION = re.compile(
    r"“[^“”]*”|(?<![^\s(\[—])(?:\"(?=\S)[^\"]*\"|‘[^‘]{1,200}?’(?!\w)|'(?=\w)[^']{1,200}'(?!\w))"
)
_SENTENCE_BREAK = re.compile(r"[.?!:][)\]”’\"]* |[•|] | [—–-] ")
_OPENING = re.compile(r"[\W\d]*(?:(?:\w|[ivx]+)\) )?")  # Numbering and brackets.
_WORD = re.compile(r"[^\W\d_]+")
_WORD_AFTER = re.compile(r" (\w+)")
_INTRODUCTION = re.compile(
    r"(?i)(?:(?:also|formerly|previously|once|sometimes|often|commonly) (?:\w+ly )?"
    r"(?:called|named|termed)|known as|referred to as|formerly|a\.?k\.?a\.?|the (?:term|word))"
    r" (?:an? |the )?$"
)
_POINTS_TO_TITLE = re.compile(
    r"(?i)(?:\b(?:see|in|under|click|select|choose|tap|press|called|named|chapter|section)"
    r"|[>→\[]) ?$"
)
_LINK = r"(?:(?:an?|and|at|for|in|of|on|the|to|with) ){1,2}"
_TITLE_BEFORE = re.compile(rf"\S [A-Z][a-z]+,? {_LINK}$|[A-Z]{{2}}s?(?: \(|,? [=–—-] )$")
_TITLE_AFTER = re.compile(rf" \d| \([A-Z]\w*[A-Z]s?\)| >| {_LINK}[A-Z][a-z]")
_CODE_BEFORE = re.compile(
    r"(?:[@#$%\\=<_]|(?:^|\s)(?:--?|\.)|\w[.'’]"
    rf"|(?:{MASK}|\b(?:application|text|image|audio|video))/)$"
)
_CODE_AFTER = re.compile(r"\(\)|[=_\\]|::|://|['’]t\b")
_SUBJECTS = frozenset(("i", "we", "you", "they", "not", "don't", "don’t"))
_BEFORE_VERBS_IN_S = word_set("it he she this which who also always never often then usually")
_OBJECTS = DETERMINERS | {"it", "them", "these", "those", "this", "all", "both"}
_COMMON_ZIPF = 4.0


class Passage:
    """One block's prose."""

    def __init__(self, block: Block, text: str | None = None) -> None:
        self.block = block
        self.text = masked(block) if text is None else text

    @cached_property
    def _quotation_edges(self) -> list[int]:
        return [edge for found in _QUOTATION.finditer(self.text) for edge in found.span()]

    @cached_property
    def emphasised(self) -> set[int]:
        """Where bold and italics start."""
        return {span.start for span in self.block.spans if span.style.is_prose}

    def is_quoted(self, offset: int) -> bool:
        set_apart = self.block.kind is BlockKind.QUOTATION
        return set_apart or bool(bisect_right(self._quotation_edges, offset) % 2)


class Setting:
    """`known` is what the tagger made of the use, if it saw it."""

    def __init__(self, passage: Passage, start: int, end: int, known: int | None = None) -> None:
        self.passage, self.start, self.known = passage, start, known
        text = passage.text
        self.text = text[start:end]
        self.before, self.after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        self._lead = _SENTENCE_BREAK.split(self.before)[-1]
        # The neighbouring words, as written, if only a space parts them from it.
        self.previous = self._lead[:-1].rpartition(" ")[2] if self._lead.endswith(" ") else ""
        self.next = following[1] if (following := _WORD_AFTER.match(self.after)) else ""

    def tagged(self, context: Context) -> bool:
        return bool((self.known or 0) & context.value)

    @property
    def is_prose(self) -> bool:
        """Not a quotation, and not code that its writer left unmarked."""
        glued = _CODE_BEFORE.search(self.before[-13:]) or _CODE_AFTER.match(self.after)
        return not (glued or MASK in self.text or self.passage.is_quoted(self.start))

    @property
    def opens_sentence(self) -> bool:
        return bool(_OPENING.fullmatch(self._lead)) or self.tagged(Context.FORCED_CAPITAL)

    @cached_property
    def _sentence(self) -> str:
        rest = _SENTENCE_BREAK.search(self.after)
        return self._lead + self.text + self.after[: rest.start() + 1 if rest else None]

    @property
    def _in_heading(self) -> bool:
        return self.passage.block.kind is BlockKind.HEADING

    @property
    def is_shouted(self) -> bool:
        if not self.text.isupper():
            return False
        others = len(_WORD.findall(self._sentence)) > len(_WORD.findall(self.text))
        return self._sentence.replace(MASK, "").isupper() and (others or self._in_heading)

    @cached_property
    def is_titled(self) -> bool:
        """In a heading, or in a label that is capitalised like one."""
        if self._in_heading:
            return True
        if self.text.islower() and self.text not in function_words():
            return False
        lower = (w for w in _WORD.findall(self._sentence) if w.islower() and w[1:])
        labels = self.passage.block.kind is not BlockKind.PARAGRAPH or self.passage.emphasised
        may_be = labels or not self._sentence.endswith(".")
        return bool(may_be) and all(word in function_words() for word in lower)

    @property
    def is_in_name(self) -> bool:
        """Capitalised, beside another word that is: "Scrum Master"."""
        if (
            self.text.split()[0].islower()
            or self.text.islower()
            or self.is_titled
            or self.is_shouted
        ):
            return False
        runs_on = not self.text.split()[-1].islower()  # "Click on Save" is no name.
        if runs_on and self.next.istitle() and self.next[1:]:
            return True
        if self.opens_sentence:
            return False
        previous = self.previous.lstrip("(")
        first = _OPENING.fullmatch(self._lead[: -len(self.previous) - 1])
        everyday = english.zipf(previous.lower()) >= _COMMON_ZIPF or usage(previous.lower()).verb
        named = previous[:1].isupper() and previous[-1].isalnum() and not (first and everyday)
        return named or (self.next[:1].isupper() and bool(self.next[1:]))

    @property
    def may_have_capitals(self) -> bool:
        """A title, a control on a screen, a numbered thing, or an acronym being spelt out."""
        return bool(
            self.is_titled
            or self.tagged(Context.TITLED)
            or self.is_in_name
            or self.start in self.passage.emphasised
            or _POINTS_TO_TITLE.search(self._lead[-12:])
            or _TITLE_AFTER.match(self.after)
            or _TITLE_BEFORE.search(self._lead[-40:])
        )

    @property
    def is_mid_sentence(self) -> bool:
        """Surely so, and not a label or a table's cell that was run together with others."""
        joined = self.previous in function_words() or (" " in self.text and self.text.istitle())
        finished = len(self.after) == _REACH or self._sentence.rstrip(')”"')[-1] in ".?!:"
        return joined and finished and self.previous.isalpha() and self.previous.islower()

    @property
    def introduces_alias(self) -> bool:
        return bool(_INTRODUCTION.search(self.before[-45:]))

    @property
    def after_determiner(self) -> bool:
        return self.previous.lower() in DETERMINERS or self.tagged(Context.AFTER_DETERMINER)

    @property
    def in_noun_phrase(self) -> bool:
        """After a determiner, or a determiner and one more word: "the error log"."""
        earlier, previous = ["", "", *self._lead.lower().split()][-2:]
        is_modified = earlier in DETERMINERS and previous.isalpha() and previous not in MODALS
        return self.after_determiner or (is_modified and previous not in function_words())

    @property
    def after_number(self) -> bool:
        return self.before.rstrip()[-1:].isdigit()

    def is_verb(self, word: str) -> bool:
        """Whether it acts as a verb here. `word` is the one that would be inflected."""
        shares, previous = usage(word), self.previous.lower()
        if self.after_determiner or not word.isalnum() or (is_ordinary(word) and not shares.verb):
            return False
        if previous in MODALS or previous in _SUBJECTS or self.next in _OBJECTS:
            return True
        if self._follows_its_subject(word):
            return True
        commands = previous == "to" or (self.opens_sentence and not self.is_titled)
        takes_object = self.next and self.next not in function_words()
        return bool(commands and takes_object) and shares.verb > shares.noun and self.known is None

    def _follows_its_subject(self, word: str) -> bool:
        """ "This results in a fault" holds no plural."""
        if self.text.lower() == word or singular(self.text.lower()) != word:
            return False
        is_subject = MASK in self.previous or self.previous.lower() in ("that", "them")
        goes_on = self.next in PREPOSITIONS - {"of"}
        return self.previous.lower() in _BEFORE_VERBS_IN_S or (is_subject and goes_on)

    @property
    def position(self) -> Context | None:
        """Before a noun, at the end of a phrase, or not clearly either."""
        if self.known is not None:
            return next(filter(self.tagged, (Context.BEFORE_NOUN, Context.ENDS_PHRASE)), None)
        following, last = self.next.lower(), self.text.rpartition(" ")[2].lower()
        if not following:
            ends = self.after[:1] in ("", ".", ";", "?", "!", ")")
            return Context.ENDS_PHRASE if ends else None
        if following in function_words():
            return None if following in ("and", "or", "but", "to") else Context.ENDS_PHRASE
        shares = usage(following)
        is_noun = shares.noun > shares.verb + shares.other or not is_ordinary(following)
        return Context.BEFORE_NOUN if is_noun and singular(last) == last else None

    @property
    def is_part_of_compound(self) -> bool:
        """Of one that the dictionary has as a thing in itself: "travel agent", "e-mail"."""
        word = self.text.lower()
        left, right = (
            re.search(r"(\w+)([ -])$", self.before[-30:]),
            re.match(r"(['’]s)?[ -](\w+)", self.after),
        )
        if left and left[2] == "-" and (len(left[1]) < 3 or is_ordinary(left[1].lower() + word)):
            return True
        pairs = [f"{left[1].lower()} {singular(word)}"] if left else []
        if right:  # "Master's degree" too.
            owner = f"{word}'s" if right[1] else word
            pairs.append(f"{owner} {singular(right[2].lower())}")
        free = (pair for pair in pairs if function_words().isdisjoint(pair.split()))
        return any(pair in english.noun_fields() for pair in free)
