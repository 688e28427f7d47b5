"""An index as a finished `theindex` environment, for a LaTeX document to input."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export import STAMP
from termdesk.export.index.punctuation import Role, Run, headnote, punctuated
from termdesk.export.latex import escaped
from termdesk.export.plain import text_lines

_ITEMS = (r"\item", r"  \subitem", r"    \subsubitem")
_COMMANDS = {Role.DEFINING: r"\textbf", Role.SEE: r"\emph"}


def render(index: Index, documents: Sequence[Document]) -> bytes:
    lines = [f"% {STAMP}", r"\begin{theindex}", r"\raggedright\frenchspacing"]
    if note := headnote(index):
        lines.append(rf"\item {note}")
    for number, group in enumerate(punctuated(index)):
        lines += ["", r"\indexspace"] if number or note else []
        lines.append(rf"\item \textbf{{{escaped(group.letter)}}}\nopagebreak")
        for level, runs, has_below in group.lines:
            deeper = r"\quad " * (level + 1 - len(_ITEMS))
            words = "".join(map(_run, runs)) + r"\nopagebreak" * has_below
            lines.append(f"{_ITEMS[min(level, 2)]} {deeper}{words}")
    return text_lines([*lines, r"\end{theindex}"])


def _run(run: Run) -> str:
    if run.role is Role.PUNCTUATION:
        return run.text
    # A range is not to be broken at its dash.
    box = r"\mbox" if run.locator and run.locator.last and " " not in run.text else None
    words = escaped(run.text)
    for command in filter(None, (box, _COMMANDS.get(run.role))):
        words = f"{command}{{{words}}}"
    return words
