"""A proposal against its solicitation."""

FORMATS = {"text": ".txt", "json": ".json", "xlsx": ".xlsx", "html": ".html"}
NO_VERDICT = "A passage is a place to look, never a verdict of compliance."
