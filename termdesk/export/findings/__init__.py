"""What the checks found."""

FORMATS = {"text": ".txt", "json": ".json", "sarif": ".sarif", "html": ".html"}
