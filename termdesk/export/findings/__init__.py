"""What the checks found."""

FORMATS = {"text": ".txt", "json": ".json"}
