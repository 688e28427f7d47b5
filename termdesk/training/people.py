"""Lists WordNet's people, to be filed by surname."""

from nltk.corpus import wordnet


def full_names() -> set[str]:
    people = (s for s in wordnet.all_synsets("n") if s.lexname() == "noun.person")
    names = (name for s in people if s.instance_hypernyms() for name in s.lemma_names())
    full = (name.replace("_", " ") for name in names if "_" in name and "_the_" not in name)
    return set(filter(_is_plain, full))


def _is_plain(name: str) -> bool:
    """Not "Duke of Wellington" or "Henry VIII"."""
    return " of " not in name and name[0].isupper() and not name.split()[-1].isupper()
