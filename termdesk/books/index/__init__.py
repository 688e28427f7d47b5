"""The back-of-book index: a `draft` from the text, then a `revision` with the writer's edits."""
