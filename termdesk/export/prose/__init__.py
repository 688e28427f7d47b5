"""The text itself."""

FORMATS = {"text": ".txt"}
