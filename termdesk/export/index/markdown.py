"""An index as Markdown."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export.index.punctuation import Role, Run, headnote, punctuated
from termdesk.export.markdown import HEADER, escaped
from termdesk.export.plain import text_lines

_EMPHASIS = {Role.DEFINING: "**", Role.SEE: "*"}


def render(index: Index, documents: Sequence[Document]) -> bytes:
    lines = [HEADER, "", "# Index"]
    if note := headnote(index):
        lines += ["", note]
    for group in punctuated(index):
        lines += ["", f"## {escaped(group.letter)}", ""]
        lines += ("  " * level + "- " + _marked_up(runs) for level, runs, _ in group.lines)
    return text_lines(lines)


def _marked_up(runs: Sequence[Run]) -> str:
    heading, *rest = map(_run, runs)
    # "8080. See ports" would start a numbered list.
    guard = "\\" if heading.isdigit() and rest[:1] == [". "] else ""
    return "".join([heading, guard, *rest])


def _run(run: Run) -> str:
    marks = _EMPHASIS.get(run.role, "")
    return run.text if run.role is Role.PUNCTUATION else marks + escaped(run.text) + marks
