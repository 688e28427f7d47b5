"""Builds a glossary. Definitions are the document's own words, or the writer's.

`mentions` finds where a term could be defined, `frames` proposes passages there, `wording` sets
each as a definition, and `choosing` has the model pick one. `authors` reads a glossary that is
already there. `draft` holds all that for a book, and `entries` applies the writer's decisions.
"""
