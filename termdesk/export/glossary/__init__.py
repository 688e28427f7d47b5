"""The glossary."""

FORMATS = {"text": ".txt", "json": ".json", "markdown": ".md", "docx": ".docx"}
