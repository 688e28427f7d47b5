"""Reads the entries of a glossary, whether each term is run in or stands by itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from termdesk.books.glossary.authors.sections import Header, Section, header
from termdesk.books.glossary.stipulations import MEANS
from termdesk.books.glossary.wording import as_sentence
from termdesk.domain.document import Block, BlockKind, Style
from termdesk.domain.term import Occurrence

_NUMBER = re.compile(
    r"(?:\(?(?:[a-z]{1,2}|\d{1,3})\) |[a-z]\. |(?:[A-Z]\.)?\d{1,3}(?:\.\d+)*\.? )?"
)
_NAME = r"(?:[^\s:—“\"]+ ){0,7}?[^\s:—“\"]+?"
_QUOTED = r"(?:(?:The|An?) (?:term )?)?[“\"](?P<quoted>[^“”\"]{1,80}?)[.,:]?[”\"]"
_SEPARATOR = r" ?: | [-–—]{1,2} ?|[—–] |—"
_RUN_IN = re.compile(rf"(?:{_QUOTED}|(?P<name>{_NAME}))(?:{_SEPARATOR}|(?P<means>{MEANS}))")
_AFTER_STOP = re.compile(r"(?P<name>(?:[^\s.]+ ){0,4}[^\s.]+)\. (?=[A-Z(])")
_AFTER_EMPHASIS = re.compile(
    rf"(?P<aside> \([^()]{{1,40}}\))?(?:{_SEPARATOR}|(?P<means>{MEANS})|\.? )"
)
_UNMARKED = re.compile(r"((?:\S+ ){1,3}?)(?=(?:An?|The|See) |[A-Z][a-z]+,? [a-z“‘])")
_NO_NAME = re.compile(
    r"(?i)(?:notes?|examples?|e\.g\.|source|see|see also|tip|warning|caution|synonyms?"
    r"|related terms?)$|(?:the|for|in|as|this|these|it|if|see) [a-z]+ "
    r"|.* (?:is|are|was|shall|will|follows?)\b"
)
_ORDINARY_OPENING = re.compile(r"(?:An?|The|In|See|As|For|On|With)\b|.* [a-z]+$|.*[,.:]$")
_MOST_LABEL_WORDS = 8
_LEAST_SHARE = 1 / 2  # Of a section's blocks, where its title leaves doubt.


class Listed(NamedTuple):
    label: str
    definition: str
    passage: Occurrence  # Its first paragraph.


class _Start(NamedTuple):
    """Where an entry begins."""

    label: str
    first: int  # The block with its label.
    block: int  # The block with its definition, which starts at `offset`.
    offset: int = 0
    after_means: bool = False


def listed(blocks: Sequence[Block], document: int, section: Section) -> list[Listed]:
    """Empty if the section turns out to be ordinary prose."""
    rows = [n for n in section.blocks if not _is_divider(blocks, n)]
    prose = [n for n in rows if blocks[n].kind not in (BlockKind.HEADING, BlockKind.CODE)]
    apart = list(_apart(blocks, rows))
    run_in = [start for n in prose if (start := _run_in(blocks[n], n))]
    after_stop = [start for n in prose if (start := _after_stop(blocks[n], n))]
    starts = max(apart, run_in, after_stop, key=len)
    if starts is apart:
        starts = _with_unmarked(blocks, apart)
    taken = {n for start in starts for n in (start.first, start.block)}
    if not section.sure and (len(starts) < 2 or len(taken) < _LEAST_SHARE * len(rows)):
        return []
    found = []
    for start in starts:
        text = blocks[start.block].text[start.offset :]
        passage = Occurrence(document, start.block, start.offset, start.offset + len(text))
        last = start is starts[-1] and blocks[start.first].kind is not BlockKind.HEADING
        text = " ".join([text, *_continuation(blocks, start.block, section, taken, last)])
        if start.after_means:
            text = as_sentence(re.sub(r";(?: and| or)?$", "", text))
        if text and any(map(str.isalnum, start.label)):
            found.append(Listed(start.label, text, passage))
    return found


def _continuation(
    blocks: Sequence[Block], first: int, section: Section, taken: set[int], last: bool
) -> Iterator[str]:
    """What follows the last entry may be about something else, unless a colon leads to it."""
    leads_on = blocks[first].text.endswith(":")
    for number in range(first + 1, section.blocks.stop):
        block = blocks[number]
        if number in taken or block.kind is BlockKind.HEADING or _is_divider(blocks, number):
            return
        if block.kind is blocks[first].kind is BlockKind.CELL and _is_label(block):
            return
        if last and not (leads_on and (block.kind is BlockKind.LIST_ITEM or number == first + 1)):
            return
        yield " ".join(block.text.split())


def _is_divider(blocks: Sequence[Block], number: int) -> bool:
    """The letter above a group. The C language has an entry, and so a definition comes next."""
    block = blocks[number]
    if not re.fullmatch("[A-Z]|[A-Z] ?[-–] ?[A-Z]", block.text):
        return False
    return all(
        _is_label(first) or _run_in(first, 0) or _after_stop(first, 0)
        for first in blocks[number + 1 : number + 2]
    )


def _is_label(block: Block) -> bool:
    text = block.text
    if block.kind is BlockKind.HEADING:
        return True
    short = text.count(" ") < _MOST_LABEL_WORDS and block.kind is not BlockKind.CODE
    ended = re.search(r"[.?!;][”\")]?$", text) and not re.search(r"\.\w\.$", text)
    return short and (_all_emphasised(block) or not (ended or _NO_NAME.match(text)))


def _all_emphasised(block: Block) -> bool:
    return any(s.style.is_prose and s.end - s.start >= len(block.text) - 1 for s in block.spans)


def _label(text: str) -> str:
    text = re.sub(r"^\d+(?:\.\d+)+\.? |^\d+\. ", "", text).rstrip(" :–—-")
    text = quoted[1] if (quoted := re.fullmatch('[“"](.+)[”"]', text)) else text
    return text if re.search(r"\.\w\.$", text) else text.removesuffix(".")


def _apart(blocks: Sequence[Block], rows: Sequence[int]) -> Iterator[_Start]:
    """Definition lists, tables, and terms that are headings."""
    run: list[int] = []  # Short blocks, of which one labels the next long one.
    table, skipped = Header(2, 1), 0
    for number in rows:
        if titles := header(blocks, number):
            table, skipped, run = titles, number + titles.columns, []
        if number < skipped:
            continue
        block = blocks[number]
        in_table = block.kind is BlockKind.CELL and bool(run) and blocks[run[-1]].kind is block.kind
        if in_table:
            is_meaning = not _is_label(block) or (len(run) == table.gap and table.columns == 2)
            is_meaning |= len(run) >= table.gap and block.text.count(" ") > 2
        else:
            is_meaning = not _is_label(block) or (bool(run) and _plainer(block, blocks[run[-1]]))
        if not is_meaning:
            run.append(number)
            continue
        top_row = in_table and not skipped and blocks[run[0] - 1].kind is not block.kind
        if run and block.kind is not BlockKind.CODE and not (top_row and " " not in block.text):
            labels = [run[-min(table.gap, len(run))]] if in_table else _sharing(blocks, run)
            yield from (_Start(_label(blocks[n].text), n, number) for n in labels)
        run = []


def _plainer(block: Block, label: Block) -> bool:
    """A definition may be as short as a term, but is not set like one."""

    def stands_out(one: Block) -> bool:
        return one.kind is BlockKind.HEADING or _all_emphasised(one)

    return stands_out(label) and not stands_out(block)


def _sharing(blocks: Sequence[Block], run: Sequence[int]) -> Sequence[int]:
    """In a definition list, several terms may share a definition."""
    shared = [
        n for n in run if blocks[n].kind is BlockKind.LIST_ITEM and _all_emphasised(blocks[n])
    ]
    return shared if run[-1] in shared else run[-1:]


def _with_unmarked(blocks: Sequence[Block], starts: list[_Start]) -> list[_Start]:
    """In a PDF, nothing may mark a term but its place in the alphabet."""

    def filed(label: str, letters: int) -> str:
        return "".join(filter(str.isalnum, label.lower()))[:letters]

    found = starts[:1]
    for start, following in pairwise(starts):
        for number in range(start.block + 1, following.first):
            if one := _unmarked(blocks, number):
                letters = 1 if blocks[number].text.count(one.label) > 1 else 2
                order = [filed(entry.label, letters) for entry in (found[-1], one, following)]
                found += [one] * (order == sorted(order) and one.block < following.first)
        found.append(following)
    return found


def _unmarked(blocks: Sequence[Block], number: int) -> _Start | None:
    """A short term run in to its definition, or the name of a program taken for a listing."""
    block = blocks[number]
    if block.kind is BlockKind.CODE:
        return _Start(block.text, number, number + 1) if block.text.isalnum() else None
    opening = _UNMARKED.match(block.text)
    if not opening or _ORDINARY_OPENING.match(label := opening[1].strip()):
        return None
    return _Start(label, number, number, opening.end())


def _run_in(block: Block, number: int) -> _Start | None:
    text = block.text
    start = numbered.end() if (numbered := _NUMBER.match(text)) else 0
    lead = next((s for s in block.spans if s.style in (Style.BOLD, Style.ITALIC)), None)
    if lead and lead.end < len(text) and text[start : lead.start] in ("", "A ", "An ", "The "):
        label, after = (
            text[max(lead.start, start) : lead.end],
            _AFTER_EMPHASIS.match(text, lead.end),
        )
        if after and label.count(" ") < 2 * _MOST_LABEL_WORDS and not _NO_NAME.match(_label(label)):
            # "A *query* is a set of samples" is a definition only as a whole.
            flows = after[0].strip() == (after["aside"] or "").strip() and label[-1] not in ".:–—-"
            whole = flows and text[after.end() : after.end() + 1].islower()
            name = _label(label) + (after["aside"] or "")
            return _Start(
                name, number, number, start if whole else after.end(), bool(after["means"])
            )
    found = _RUN_IN.match(text, start)
    if not found or (found["name"] and (_NO_NAME.match(found["name"]) or ". " in found["name"])):
        return None
    label = found["quoted"] or re.sub("^(?:The|An?) (?:term )?", "", found["name"])
    return _Start(label, number, number, found.end(), bool(found["means"]))


def _after_stop(block: Block, number: int) -> _Start | None:
    found = _AFTER_STOP.match(block.text)
    if not found or _NO_NAME.match(found["name"]) or found["name"].isdigit():
        return None
    return _Start(found["name"], number, number, found.end())
