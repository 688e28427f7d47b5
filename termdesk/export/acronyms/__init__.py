"""The table of acronyms."""

FORMATS = {
    "text": ".txt",
    "json": ".json",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "markdown": ".md",
    "html": ".html",
    "docx": ".docx",
}
TITLE = "Acronyms"
HEADER = ("Acronym", "Stands for", "Uses", "Defined or first used")
