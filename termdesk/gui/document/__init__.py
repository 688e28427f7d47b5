"""The document in the middle of the window: PDF pages or set text, with marks."""
