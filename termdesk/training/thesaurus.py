"""Derives synonyms, opposites and British spellings from WordNet."""

import re
from collections.abc import Iterator
from itertools import permutations

import wordfreq
from nltk.corpus import wordnet

from termdesk.language.dialects import SAFE_CHANGES

_NAME = re.compile(r"[a-z]{2,}(?:[_-][a-z]+){0,3}")
_LEFT_OUT = ("noun.person", "noun.animal", "noun.plant", "noun.food")  # Unless in everyday use.
_EVERYDAY_ZIPF = 3
# British to American. Each holds only where WordNet gives both spellings one meaning.
_CHANGES = (
    *SAFE_CHANGES,
    ("our", "or"),
    ("(?<=[btgh])re(?=$|[bflps])", "er"),
    ("is(?=e$|er$|abl|ing$|ed$)", "iz"),
    ("ys(?=e$|er$|ing$|ed$)", "yz"),
    ("ence", "ense"),
    ("(?<=log)ue$", ""),
    ("[ao]e(?=..)", "e"),
    ("(?<=.[eoa])ll(?=ed$|ing$|er$|or$|ous$|ist$)", "l"),
    ("(?<=[^l][aio])l(?=ment$|ful$|$)", "ll"),
    ("mme$", "m"),
    ("(?<=m)ou(?=l)", "o"),
    ("(?<=dg)e(?=ment)", ""),
    ("e(?=able$|ing$)", ""),
)
_IRREGULAR = """aluminium:aluminum aerofoil:airfoil aeroplane:airplane artefact:artifact
    carburettor:carburetor cheque:check draught:draft grey:gray greyscale:grayscale kerb:curb
    jewellery:jewelry manoeuvre:maneuver plough:plow sceptic:skeptic sceptical:skeptical
    scepticism:skepticism speciality:specialty storey:story tyre:tire"""


def synonym_sets() -> Iterator[str]:
    """The names of one meaning, each with that meaning's rank among its own."""
    for sense in (*wordnet.all_synsets("n"), *wordnet.all_synsets("a")):
        names = [name for name in sense.lemma_names() if _NAME.fullmatch(name)]
        least = _EVERYDAY_ZIPF if sense.lexname() in _LEFT_OUT else 0
        names = [name for name in names if _zipf(name) > least]
        if len(names) > 1:
            part = "n" if sense.pos() == "n" else "a"
            ranks = (wordnet.synsets(name, part).index(sense) for name in names)
            yield "\t".join(f"{_spaced(n)} {rank}" for n, rank in zip(names, ranks, strict=True))


def opposites() -> Iterator[str]:
    for sense in wordnet.all_synsets():
        for lemma in sense.lemmas():
            for other in lemma.antonyms():
                if (lemma.name() + other.name()).isalpha():
                    yield "\t".join(sorted((lemma.name().lower(), other.name().lower())))


def british_spellings() -> Iterator[str]:
    yield from (pair.replace(":", "\t") for pair in _IRREGULAR.split())
    for sense in wordnet.all_synsets():
        names = [name for name in sense.lemma_names() if name.isalpha() and name.islower()]
        for british, american in permutations(names, 2):
            changed = (re.sub(old, new, british, count=1) for old, new in _CHANGES)
            if len(british) > 4 and american in changed:
                yield f"{british}\t{american}"


def _spaced(name: str) -> str:
    return re.sub("[_-]", " ", name)


def _zipf(name: str) -> float:
    return wordfreq.zipf_frequency(_spaced(name), "en")
