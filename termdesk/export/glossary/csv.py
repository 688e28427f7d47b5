"""A glossary as CSV."""

from termdesk.domain.glossary import Glossary
from termdesk.export.glossary.table import sheet
from termdesk.export.spreadsheet import as_csv


def render(glossary: Glossary) -> bytes:
    return as_csv(sheet(glossary))
