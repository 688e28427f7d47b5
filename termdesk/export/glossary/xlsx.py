"""A glossary as an Excel workbook."""

from termdesk.domain.glossary import Glossary
from termdesk.export.glossary.table import sheet
from termdesk.export.spreadsheet import as_xlsx


def render(glossary: Glossary) -> bytes:
    return as_xlsx(sheet(glossary))
