"""Holds a text to settled names, whether a term list or the writer's own choice settled them.

`lexicon` finds the names, `spelling` compares a wording with one, `setting` reads the sentence
around it, `rulings` decides, and `report` gathers the faults into findings.
"""
