"""Sentences that bind, and the list items and table cells that they lead into."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from termdesk.checks.solicitation.outline import Paragraph, is_emphasised, is_title
from termdesk.checks.solicitation.sentences import sentences
from termdesk.domain.comparison import Requirement
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence
from termdesk.language.masking import masked

_BINDING = re.compile(
    r"(?<![“\"‘'-])(?<!\ba )\b(?:shall|must)\b(?!-|[,.]?[”\"’]| haves\b)"
    r"|(?<!not )\b(?:is|are|be) (?:also |further |hereby |\w+ly )?required to\b",
    re.IGNORECASE,
)
# "The skills that are required to do the work" describes, and binds nobody.
_DESCRIBES = re.compile(
    r"(?i)\b(?:that|which|what|as) (?:is|are|(?:may|might|would) be) required to"
)
_REQUIRED_LIST = re.compile(r"(?i)\bfollowing [\w ]{0,60}\b(?:is|are) required\b[^.]{0,100}:$")
_POINTS_ON = re.compile(r"(?i)\b(?:the following|as follows|below|these)\b")
_BARE = re.compile(r"(?i)\b(?:shall|must|required to)(?: not| also)?(?:,? at a minimum)?\W*$")
_TAIL = re.compile(r"[;,]?(?:(?<=[;,]) (?:and|or|and/or))?$")
_ASIDES = (BlockKind.CAPTION, BlockKind.NOTE)
_LONGEST_LABEL = 3  # Words.
_LONGEST_ITEM = 20  # Words, in a list that is typed as plain lines.


class _LeadIn(NamedTuple):
    text: str
    paragraph: Paragraph
    first: Paragraph  # Of those that it leads into.


def find_requirements(
    paragraphs: Sequence[Paragraph], documents: Sequence[Document]
) -> Iterator[Requirement]:
    """In reading order. `paragraphs` are those of one document."""
    leads: list[_LeadIn] = []
    runs = [list(run) for _, run in groupby(paragraphs, _table_or_place)]
    for at, run in enumerate(runs):
        first = run[0]
        while (
            leads
            and first.block.kind not in _ASIDES
            and not _continues(leads[-1], first, runs[max(at - 2, 0) : at])
        ):
            leads.pop()
        lead = leads[-1].text if leads and first.block.kind not in _ASIDES else ""
        if first.block.kind is BlockKind.CELL and lead:
            yield from _in_table(run, lead, documents)
            leads.pop()
            continue
        found = [r for paragraph in run for r in _in_paragraph(paragraph, lead, documents)]
        following = (r[0] for r in runs[at + 1 : at + 4] if r[0].block.kind not in _ASIDES)
        if found and (after := next(following, None)) and _leads_on(found[-1], run[-1], after):
            leads.append(_LeadIn(found[-1].text, run[-1], after))
            if _BARE.search(found[-1].text) and found[-1].text.count(" ") < _LONGEST_ITEM:
                found.pop()  # "The Contractor shall:" asks for nothing itself.
        yield from found


def _table_or_place(paragraph: Paragraph) -> Occurrence | None:
    return None if paragraph.block.kind is BlockKind.CELL else paragraph.place


def _binds(text: str) -> bool:
    return bool(_BINDING.search(_DESCRIBES.sub("", text)) or _REQUIRED_LIST.search(text))


def _is_item(paragraph: Paragraph) -> bool:
    return paragraph.block.kind is BlockKind.LIST_ITEM or bool(paragraph.layout.label)


def _leads_on(last: Requirement, paragraph: Paragraph, after: Paragraph) -> bool:
    if after.is_heading or paragraph.block.kind is BlockKind.CELL:
        return False
    if paragraph.block.text[last.places[0].end :]:
        return False
    own, next_depth = paragraph.layout.depth, after.layout.depth
    if last.text.endswith((":", "—", "–")) or _BARE.search(last.text):
        return True
    if _is_item(paragraph) and _is_item(after):
        is_deeper = own is not None and next_depth is not None and next_depth > own
        return is_deeper and not last.text.endswith(".")
    is_open = last.text[-1].isalpha() and _is_item(after)
    is_list = _is_item(after) or after.block.kind is BlockKind.CELL
    return is_open or (is_list and bool(_POINTS_ON.search(last.text)))


def _continues(lead: _LeadIn, paragraph: Paragraph, before: list[list[Paragraph]]) -> bool:
    if paragraph.is_heading or paragraph.section is not lead.paragraph.section:
        return False
    text, first = paragraph.block.text, lead.first
    if paragraph.block.kind is BlockKind.CELL:
        return paragraph is first
    if not _is_item(first):
        is_short = text.count(" ") < _LONGEST_ITEM and not text.endswith((".", ":"))
        is_own = paragraph is first and bool(_BARE.search(lead.text))
        return is_own or (not _is_item(paragraph) and (is_short or text[0].islower()))
    if not _is_item(paragraph):
        return False
    if not _is_item(lead.paragraph):
        return True
    own, depth = lead.paragraph.layout.depth, paragraph.layout.depth
    if own is not None and depth is not None and (first.layout.depth or 0) > own:
        return depth > own
    if (style := _style(lead.paragraph)) != _style(first):
        return _style(paragraph) != style
    # Nothing shows the depth, so the item after "and" ends the list, as does a full requirement.
    is_over = paragraph is not first and before[0][-1].block.text.endswith((" and", " or"))
    return not (is_over or _binds(text))


def _style(paragraph: Paragraph) -> str:
    return re.sub("[a-z]+", "a", re.sub(r"\d+", "1", paragraph.layout.label))


def _in_paragraph(
    paragraph: Paragraph, lead: str, documents: Sequence[Document]
) -> Iterator[Requirement]:
    """Under a lead-in, all that comes before an item's own first "shall" is one requirement."""
    text, place = masked(paragraph.block), paragraph.place
    if not (lead or _binds(text)):
        return
    spans = list(sentences(text, place.start))
    binding = [span for span in spans if _binds(text[slice(*span)])]
    if lead and spans and binding[:1] != spans[:1]:
        end = binding[0][0] - 1 if binding else place.end
        yield _requirement(paragraph, place.start, end, lead, documents)
    for start, end in binding:
        yield _requirement(paragraph, start, end, lead, documents)


def _requirement(
    paragraph: Paragraph, start: int, end: int, lead: str, documents: Sequence[Document]
) -> Requirement:
    place = paragraph.place._replace(start=start, end=end)
    text = place.text(documents)
    text = text[:-9] + _TAIL.sub("", text[-9:], count=1)
    page, label = place.place(documents).page, paragraph.layout.label
    return Requirement(text, (place,), paragraph.section, page, label, paragraph.topic, lead)


def _in_table(
    cells: list[Paragraph], lead: str, documents: Sequence[Document]
) -> Iterator[Requirement]:
    """A row is one requirement. Where the format does not give rows, each cell is one."""
    if cells[0].layout.row is None:
        yield from _in_cells(cells, lead, documents)
        return
    for at, (_, group) in enumerate(groupby(cells, lambda cell: cell.layout.row)):
        row = list(group)
        if any(_binds(cell.block.text) for cell in row):
            name = row[0].block.text if _is_label(row[0]) else ""
            for found in (r for cell in row for r in _in_paragraph(cell, "", documents)):
                yield replace(found, topic=name or found.topic, lead_in=lead)
        elif at or not all(_is_bold(cell) or is_title(cell.block.text) for cell in row):
            places = tuple(cell.place._replace(start=0) for cell in row)
            text = " | ".join(cell.block.text for cell in row)
            found = _requirement(row[0], 0, row[0].place.end, lead, documents)
            yield replace(found, text=text, places=places, paragraph="", topic="")


def _in_cells(
    cells: list[Paragraph], lead: str, documents: Sequence[Document]
) -> Iterator[Requirement]:
    name = ""
    for cell in cells:
        if _is_label(cell):
            name = cell.block.text
        else:
            yield from _in_paragraph(cell._replace(topic=cell.topic or name), lead, documents)


def _is_bold(cell: Paragraph) -> bool:
    return is_emphasised(cell.block, 0, len(cell.block.text))


def _is_label(cell: Paragraph) -> bool:
    """A column's heading or a row's name."""
    text = cell.block.text
    is_name = text.count(" ") < _LONGEST_LABEL and is_title(text) and not re.search(r"\d", text)
    return is_name or (_is_bold(cell) and not _binds(text))
