"""Turns paragraphs into blocks that map back to PDFium's character indices."""

from collections.abc import Iterator

from termdesk.domain.document import Block, BlockKind, Style
from termdesk.readers.builder import BlockBuilder
from termdesk.readers.pdf import footnotes, wording
from termdesk.readers.pdf.hyphens import Hyphenation, Joint
from termdesk.readers.pdf.layout import Line, Paragraph, Run
from termdesk.readers.pdf.spelling import respell

_PROSE_WHEN_RAISED = frozenset(("st", "nd", "rd", "th", "®", "™", "©"))


def blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    hyphenation = Hyphenation([p for p in paragraphs if p.kind is not BlockKind.CODE])
    marks = footnotes.note_marks(paragraphs)
    for paragraph in paragraphs:
        builder = BlockBuilder(paragraph.kind, paragraph.level)
        if paragraph.kind is BlockKind.CODE:
            _write_code(builder, paragraph.lines)
        else:
            _write_prose(builder, paragraph, hyphenation, marks)
        if block := builder.build():
            yield block


def _write_code(builder: BlockBuilder, lines: list[Line]) -> None:
    edge = min(line.left for line in lines)
    for position, line in enumerate(lines):
        if position:
            builder.add_break()
        pitch = (line.right - line.left) / len(line.text) if len(line.runs) == 1 else line.size / 2
        indent = min(round((line.left - edge) / max(pitch, 1)), 80)
        for i, run in enumerate(line.runs):
            if spaces := " " * (run.spaced if i else indent):
                builder.add(spaces, line.sheet - 1, run.start, run.start)
            _add(builder, line, run, ())


def _write_prose(
    builder: BlockBuilder,
    paragraph: Paragraph,
    hyphenation: Hyphenation,
    marks: set[tuple[int, str]],
) -> None:
    joint = Joint.SPACE
    lines = paragraph.lines
    for position, line in enumerate(lines):
        runs = line.runs if position else _without_label(line, _label_length(paragraph))
        if joint is Joint.SPACE:
            builder.add_break()
        if runs and position + 1 < len(lines):
            in_code = Style.CODE in runs[-1].styles
            joint = hyphenation.joint(line.text, lines[position + 1].text, in_code)
            if joint is Joint.MENDED:
                runs = [*runs[:-1], runs[-1]._replace(text=runs[-1].text[:-1])]
        _write_runs(builder, line, runs, marks)


def _write_runs(
    builder: BlockBuilder, line: Line, runs: list[Run], marks: set[tuple[int, str]]
) -> None:
    for i, run in enumerate(runs):
        before = runs[i - 1] if i else None
        styles = run.styles
        if line.is_raised(run) and run.text not in _PROSE_WHEN_RAISED and len(run.text) < 12:
            if footnotes.is_reference(line, run, before, marks):
                if i + 1 < len(runs) and runs[i + 1].text[:1].isalnum():
                    builder.add_break()
                continue
            styles = (Style.MATHS,)
        elif before and Style.MATHS in before.styles and _is_in_formula(line, runs, i):
            styles = (Style.MATHS,)
        elif _is_borrowed(run, before):
            styles = ()
        elif builder.kind is BlockKind.HEADING:  # Its weight is not emphasis.
            styles = tuple(style for style in styles if style is not Style.BOLD)
        if before and run.spaced:
            builder.add_break()
        _add(builder, line, run, styles)


def _is_borrowed(run: Run, before: Run | None) -> bool:
    """Signs that a text font lacks, as in an ellipsis or "C++", are neither maths nor code."""
    if run.text == "++":
        return before is not None and not run.spaced
    return Style.MATHS in run.styles and not run.text.strip(". •°®©™")


def _is_in_formula(line: Line, runs: list[Run], position: int) -> bool:
    """TeX takes a formula's digits, brackets and subscripts from the text font."""
    run = runs[position]
    if run.size < 0.85 * line.size and not run.spaced:
        return True
    between = position + 1 < len(runs) and Style.MATHS in runs[position + 1].styles
    return between and not any(map(str.isalpha, run.text))


def _add(builder: BlockBuilder, line: Line, run: Run, styles: tuple[Style, ...]) -> None:
    is_code = builder.kind is BlockKind.CODE or Style.CODE in styles
    for text, start, end in respell(run.text, is_code):
        builder.add(text, line.sheet - 1, run.start + start, run.start + end, styles)


def _label_length(paragraph: Paragraph) -> int:
    first = paragraph.lines[0]
    if paragraph.kind is BlockKind.NOTE:
        return footnotes.opening_mark_length(first)
    if paragraph.kind is BlockKind.LIST_ITEM:
        return wording.bullet_length(first.text) or wording.enumerator_length(first.text)
    return wording.bullet_length(first.text) if paragraph.kind is BlockKind.CELL else 0


def _without_label(line: Line, length: int) -> list[Run]:
    for position, run in enumerate(line.runs):
        length = max(0, length - (run.spaced and position > 0))
        if length < len(run.text):
            rest = run._replace(start=run.start + length, text=run.text[length:])
            return [rest, *line.runs[position + 1 :]]
        length -= len(run.text)
    return []
