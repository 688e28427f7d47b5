"""Agreement with a reference list."""

FORMATS = {"text": ".txt", "json": ".json"}
