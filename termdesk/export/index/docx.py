"""An index as a Word document, in named styles that a publisher can restyle."""

from collections.abc import Sequence

from termdesk.domain.document import Document
from termdesk.domain.index import Index
from termdesk.export import word
from termdesk.export.index.punctuation import Role, headnote, punctuated


def render(index: Index, documents: Sequence[Document]) -> bytes:
    groups = punctuated(index)
    document = word.new_document("Index")
    depth = max((line.level for group in groups for line in group.lines), default=0) + 1
    # Word's own names, so that a publisher's template restyles them.
    levels = [
        word.add_style(document, f"index {level + 1}", indent=12 * level + 24, hanging=24)
        for level in range(depth)
    ]
    letter = word.add_letter_style(document, "index heading")
    lettering = {
        Role.DEFINING: word.add_character_style(document, "Index Defining Locator", bold=True),
        Role.SEE: word.add_character_style(document, "Index See", italic=True),
    }
    if note := headnote(index):
        word.add_runs(
            document, word.add_style(document, "Index Headnote", 0, after=6), [(note, None)]
        )
    word.start_columns(document, 2)
    for group in groups:
        word.add_runs(document, letter, [(group.letter, None)])
        for level, runs, has_below in group.lines:
            styled = ((run.text, lettering.get(run.role)) for run in runs)
            paragraph = word.add_runs(document, levels[level], styled)
            if has_below:
                paragraph.paragraph_format.keep_with_next = True
    word.start_columns(document, 1)  # Columns are made even only where a section follows.
    document.add_paragraph()
    return word.packed(document)
