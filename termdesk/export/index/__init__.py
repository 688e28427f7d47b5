"""The index."""

FORMATS = {
    "text": ".txt",
    "json": ".json",
    "markdown": ".md",
    "html": ".html",
    "docx": ".docx",
    "latex": ".tex",
    "makeindex": ".idx",
    "tab-delimited": ".tsv",
    "pdf": ".pdf",
    "pdf-alone": ".pdf",
    "word-fields": ".docx",
}
