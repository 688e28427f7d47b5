"""The glossary."""

FORMATS = {
    "text": ".txt",
    "json": ".json",
    "markdown": ".md",
    "docx": ".docx",
    "html": ".html",
    "xlsx": ".xlsx",
    "csv": ".csv",
    "tbx": ".tbx",
    "dita": "",
    "latex": ".tex",
    "sphinx": ".rst",
}
