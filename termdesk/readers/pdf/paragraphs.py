"""Decides where paragraphs start and end within a column."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.pdf import wording
from termdesk.readers.pdf.layout import Line, Paragraph, Sheet

_WORD = re.compile(r"[^\W\d_]{4,}")
_COMMENT = re.compile(r"(?:^|\s)(?:/\*|//|#|;;|--|[⇒⊣→≡])(?:\s|$)")


@dataclass(frozen=True, slots=True)
class BodyType:
    """How the document sets its running text."""

    size: float
    leadings: dict[float, float]  # From one baseline to the next, for each size of type.
    margin: float

    @classmethod
    def of(cls, sheets: list[Sheet]) -> "BodyType":
        sizes: Counter[float] = Counter()
        rights: Counter[int] = Counter()
        steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
        for sheet in sheets:
            for line in sheet.lines:
                if not line.code:
                    sizes[line.size] += len(line.text) // (4 if line.cell else 1)
            for above, below in pairwise(sheet.lines):
                step = below.baseline - above.baseline
                wrapped = below.text[0].islower() and len(above.text) > 25 and not below.code
                if wrapped and 0.8 < step / above.size < 2.8 and below.left < above.right:
                    steps[above.size][round(step * 2) / 2] += 1
                    rights[round(above.right)] += 1
        size = max(sizes, key=sizes.__getitem__, default=10.0)
        leadings = {points: found.most_common(1)[0][0] for points, found in steps.items()}
        return cls(size, leadings, max(rights, key=rights.__getitem__, default=0))

    def leading(self, size: float) -> float:
        usual = self.leadings.get(self.size, 1.3 * self.size) / self.size
        return self.leadings.get(size, max(usual, 1.2) * size)


def paragraphs(lines: list[Line], body: BodyType, whole_width: bool) -> list[Paragraph]:
    if not lines:
        return []
    rights = sorted(line.right for line in lines)
    margin = rights[-1 - len(rights) // 15]  # A few lines overrun.
    if whole_width:
        margin = max(margin, body.margin)
    found: list[Paragraph] = []
    for line in lines:
        last = found[-1] if found else None
        if last and _continues(last, line, body):
            last.lines.append(line)
        elif (cell := _wrapped_cell(found, line, body)) is not None:
            cell.lines.append(line)
        elif last and _opens_with_code(last, line, body):
            last.kind = BlockKind.PARAGRAPH
            last.lines.append(line)
        else:
            found.append(Paragraph(_kind(line), [line], margin))
    for paragraph in found:
        _reconsider(paragraph)
    return found


def is_full(paragraph: Paragraph, following: Line) -> bool:
    """Whether its last line had no room for the first word of the following one."""
    last = paragraph.lines[-1]
    letters = len(following.text.partition(" ")[0]) + 1
    word = letters * (following.right - following.left) / len(following.text)
    if last.cell:  # Its text may be centred.
        spare = last.cell.right - last.cell.left - (last.right - last.left)
        return min(spare - last.size, last.cell.right - last.right) < 1.2 * word + last.size
    margin = paragraph.margin
    if len(paragraph.lines) > 2:  # It may be a quotation or a sidebar, with a margin of its own.
        margin = min(margin, max(line.right for line in paragraph.lines[-9:-1]))
    return last.right + 1.2 * word + last.size > margin


def _kind(line: Line) -> BlockKind:
    if line.cell:
        return BlockKind.CODE if line.code else BlockKind.CELL
    marked = wording.bullet_length(line.text) or wording.enumerator_length(line.text)
    if marked and (Style.CODE not in line.runs[0].styles or _has_ring_bullet(line)):
        return BlockKind.LIST_ITEM
    if line.code or _is_commented_code(line) or _is_formula(line):
        return BlockKind.CODE
    if wording.CAPTION.match(line.text):
        return BlockKind.CAPTION
    return BlockKind.CELL if line.in_row else BlockKind.PARAGRAPH


def _has_ring_bullet(line: Line) -> bool:
    """Word's second-level bullet is an "o" in Courier."""
    return line.runs[0].text == "o" and not line.code


def _is_commented_code(line: Line) -> bool:
    """Manuals often set a listing's comments in the text font."""
    if Style.CODE not in line.runs[0].styles:
        return False
    lead = ""
    for run in line.runs:
        if Style.CODE not in run.styles and _WORD.search(run.text):
            break
        lead += f" {run.text}"
    return bool(_COMMENT.search(lead)) and (lead.strip() != "#" or line.text.startswith("# "))


def _is_formula(line: Line) -> bool:
    if not any(Style.MATHS in run.styles and run.text.strip(". ") for run in line.runs):
        return False
    return not any(_WORD.search(run.text) for run in line.runs if Style.MATHS not in run.styles)


def _reconsider(paragraph: Paragraph) -> None:
    """The wide text beside a term is its description, and no cell."""
    first = paragraph.lines[0]
    wide = len(first.text) > 45 and (len(paragraph.lines) > 1 or wording.ends_sentence(first.text))
    if paragraph.kind is BlockKind.CELL and first.cell is None and wide:
        paragraph.kind = BlockKind.PARAGRAPH


def _is_close(paragraph: Paragraph, line: Line, body: BodyType) -> bool:
    last = paragraph.lines[-1]
    size = line.size if last.code else last.size
    leading = body.leading(size)
    if len(paragraph.lines) > 1:
        leading = max(leading, last.baseline - paragraph.lines[-2].baseline)
    slack = 0.4 if size > 1.15 * body.size else 0.14
    return line.baseline - last.baseline < leading + slack * size


def _continues(paragraph: Paragraph, line: Line, body: BodyType) -> bool:
    last = paragraph.lines[-1]
    drop = (line.baseline - last.baseline) / last.size
    if line.cell != last.cell:
        return False
    if paragraph.kind is BlockKind.CODE:
        same_size = abs(line.size - last.size) < 0.2 * last.size or not line.code
        in_comment = (
            "/*" in last.text and "*/" not in last.text and Style.CODE in line.runs[-1].styles
        )
        return -1.5 < drop < 2.8 and same_size and (in_comment or _kind(line) is BlockKind.CODE)
    if not 0.5 < drop < 2.9 or line.left > last.right or line.right < last.left - 4 * last.size:
        return False
    if wording.bullet_length(line.text) and not _is_wrapped_dash(paragraph, line):
        return False
    full, ended = is_full(paragraph, line), wording.ends_sentence(last.text)
    dangles = wording.dangles(last.text)
    flows = not ended and (dangles or (wording.starts_small(line.text) and not line.code))
    leeway = 0.2 if flows and full else 0.06  # OCR gives each line its own size.
    if abs(line.size - last.size) > leeway * last.size and not (line.code or last.code):
        return False
    numbered = wording.enumerator_length(line.text) or wording.SECTION_NUMBER.match(line.text)
    if not _is_close(paragraph, line, body):
        return flows and full and not numbered and not line.code and drop < 2.5
    if numbered and (ended or not full or _is_next_item(paragraph, line)):
        return False
    if line.bold != last.bold and not (line.code or last.code) and not (flows and full):
        lone_bold = line.bold or len(paragraph.lines) == 1
        if lone_bold and (ended or not full):
            return False
    if line.size > 1.15 * body.size and line.bold == last.bold and not ended:
        return True
    if line.cell:
        if line.follows(last):
            return full or flows
        return dangles or (full and line.cell.bottom - line.cell.top < 5 * line.size)
    return _is_placed_to_continue(paragraph, line, full, ended, flows)


def _is_placed_to_continue(
    paragraph: Paragraph, line: Line, full: bool, ended: bool, flows: bool
) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    shift = (line.left - last.left) / last.size
    centred = abs(line.left + line.right - last.left - last.right) < last.size
    beside = line.in_row or first.in_row or last.in_row
    if beside and flows and line.follows(last) and (centred or -0.7 < shift < 4):
        return True
    if line.in_row and not first.in_row and not (flows and full):
        return False
    if paragraph.kind is BlockKind.CELL:
        if line.in_row and shift < -2 and not centred:
            return False
        if abs(shift) < 0.5 or centred:
            return not ended or full
    if line.code and shift > 0.7 and (len(paragraph.lines) > 1 or not full or ended):
        return False
    if abs(shift) > 0.7 and not centred:
        if len(paragraph.lines) > 1:
            return flows and full
        if ended and shift > 0 and paragraph.kind is not BlockKind.LIST_ITEM:
            return full and wording.starts_small(line.text)
        return full or (flows and last.text.count(" ") > 3)
    if full:
        return True
    return flows and (last.text.count(" ") > 1 or wording.dangles(last.text))


def _is_wrapped_dash(paragraph: Paragraph, line: Line) -> bool:
    """A dash or a minus in mid-sentence can fall at the start of a line."""
    last = paragraph.lines[-1]
    if line.text[0] not in "-–—−*∗→·" or abs(line.left - last.left) > 1:
        return False
    is_item = wording.bullet_length(last.text) or wording.ends_sentence(last.text)
    return not is_item and is_full(paragraph, line)


def _is_next_item(paragraph: Paragraph, line: Line) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    in_list = paragraph.kind is BlockKind.LIST_ITEM and abs(line.left - first.left) < line.size
    hangs = len(paragraph.lines) == 1 or abs(last.left - first.left) > 1
    return (in_list and hangs) or last.text.endswith((";", "; and", "; or"))


def _opens_with_code(paragraph: Paragraph, line: Line, body: BodyType) -> bool:
    """A sentence can start with a whole line of code or maths."""
    last = paragraph.lines[-1]
    if paragraph.kind is not BlockKind.CODE or len(paragraph.lines) > 1 or line.cell != last.cell:
        return False
    if wording.bullet_length(line.text) or line.code:
        return False
    below = line.baseline > last.baseline + 1 and _is_close(paragraph, line, body)
    return below and line.left < last.left + 1 and not line.in_row and is_full(paragraph, line)


def _wrapped_cell(found: list[Paragraph], line: Line, body: BodyType) -> Paragraph | None:
    """The cell above, where an unruled table was drawn line by line across its columns."""
    if line.cell or line.code or not line.in_row:
        return None
    for cell in reversed(found[-8:-1]):
        last = cell.lines[-1]
        below = line.baseline > last.baseline + 1 and _is_close(cell, line, body)
        if cell.kind is BlockKind.CELL and below and abs(line.left - last.left) < 1:
            opens_row = found[-1].lines[-1].baseline < line.baseline - 1
            indented = any(other.lines[0].left < line.left - 1 for other in found[-8:])
            wraps = opens_row and indented and wording.starts_small(line.text)
            return cell if wraps or wording.dangles(last.text) else None
    return None
