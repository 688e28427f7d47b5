"""`python -m termdesk.training.people`: lists WordNet's people, to be filed by surname."""

from nltk.corpus import wordnet

from termdesk.books.index.words import PEOPLE

_SOURCE = "# From WordNet 3.0, Copyright 2006 by Princeton University; see resources/LICENSES.md."


def build_people() -> None:
    people = (s for s in wordnet.all_synsets("n") if s.lexname() == "noun.person")
    names = (name for s in people if s.instance_hypernyms() for name in s.lemma_names())
    full = (name.replace("_", " ") for name in names if "_" in name and "_the_" not in name)
    PEOPLE.write_text("\n".join([_SOURCE, *sorted(set(filter(_is_plain, full))), ""]), "utf-8")


def _is_plain(name: str) -> bool:
    """Not "Duke of Wellington" or "Henry VIII"."""
    return " of " not in name and name[0].isupper() and not name.split()[-1].isupper()


if __name__ == "__main__":
    build_people()
