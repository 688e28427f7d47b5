"""Documents in, scored terms out."""
