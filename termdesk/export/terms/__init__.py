"""The term list."""

FORMATS = {"text": ".txt", "json": ".json"}
