"""A glossary as a Word document, in named styles that a publisher can restyle."""

from termdesk.domain.glossary import Glossary
from termdesk.export import UNDEFINED, word
from termdesk.export.glossary.layout import TITLE, groups, is_undefined, notes


def render(glossary: Glossary) -> bytes:
    document = word.new_document(TITLE)
    style = word.add_style(document, "Glossary Entry", indent=18, after=6)
    heading = document.styles["Heading 2"].style_id
    if not glossary.chapters:
        heading = word.add_letter_style(document, "Glossary Letter")
    term = word.add_character_style(document, "Glossary Term", bold=True)
    aside = word.add_character_style(document, "Glossary Note", italic=True)
    for title, entries in groups(glossary):
        word.add_runs(document, heading, [(title, None)])
        for entry in entries:
            runs = [(entry.heading, term), ("\u2002", None)]
            runs += [(entry.definition.text, None)] if entry.definition else []
            runs += [(UNDEFINED, aside)] * is_undefined(entry)
            for lead, names, _ in notes(entry):
                runs += [(" ", None)] * (len(runs) > 2)
                runs += [(lead, aside), (f" {'; '.join(names)}.", None)]
            word.add_runs(document, style, runs)
    return word.packed(document)
