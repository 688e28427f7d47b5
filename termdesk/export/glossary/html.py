"""A glossary as one web page."""

from termdesk.domain.glossary import Glossary
from termdesk.export import UNDEFINED
from termdesk.export.glossary import layout
from termdesk.export.html import page


def render(glossary: Glossary) -> bytes:
    return page(
        "glossary.html",
        groups=layout.groups(glossary),
        lettered=not glossary.chapters,
        ids=layout.Identifiers(glossary.entries),
        layout=layout,
        undefined=UNDEFINED,
    )
