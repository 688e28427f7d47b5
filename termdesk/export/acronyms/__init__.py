"""The table of acronyms."""

FORMATS = {"text": ".txt", "json": ".json"}
