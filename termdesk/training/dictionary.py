"""Derives the dictionary that tells a listed name from an ordinary word, and a verb from a noun."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from nltk.corpus import brown, wordnet

from termdesk.language.english import zipf

_CLASSES = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 2}
_UNTAGGED = 0.5  # What a sense counts for before any of its tagged uses.


def words() -> Iterator[str]:
    """Each word that is written without capitals, with its shares as noun, verb and other."""
    uses: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for sense in wordnet.all_synsets():
        for lemma in sense.lemmas():
            if lemma.name().isalpha() and lemma.name().islower() and zipf(lemma.name()):
                uses[lemma.name()][_CLASSES[sense.pos()]] += lemma.count() + _UNTAGGED
    for word, counts in uses.items():
        yield f"{word}\t{''.join(str(math.ceil(9 * n / sum(counts))) for n in counts)}"
    # WordNet has no inflections, no words of grammar and few people's names.
    written = Counter(word.rstrip(".") for word in brown.words())
    for word in {w.lower() for w in written if w.isalpha() and not w.isupper()} - uses.keys():
        if written[word] and zipf(word):
            yield f"{word}\t000"
        elif written[word.title()] > 1 and zipf(word):
            yield f"{word.title()}\t000"


def irregular_verbs() -> Iterator[str]:
    forms = defaultdict(list)
    for form, verbs in sorted(wordnet._exception_map["v"].items()):
        for verb in verbs:
            if form.isalpha() and verb != form and zipf(verb):
                forms[verb].append(form)
    return (f"{verb}\t{' '.join(its)}" for verb, its in forms.items())
