"""Writes changes of wording back: into a text file itself, or into a copy of any other kind."""
