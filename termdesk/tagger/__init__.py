"""Parts of speech and lemmas.

spaCy trains the tagger, and `training.tagger_export` writes out its rules and weights. Running
them here treats each distinct word once, uses every core, and spares every start spaCy's import.
"""
