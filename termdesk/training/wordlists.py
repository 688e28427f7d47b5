"""Derives the general-English lists in resources/ from NLTK's corpora and wordfreq."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import wordfreq
from nltk.corpus import brown, stopwords, wordnet

from termdesk.language.wording import regular_singular
from termdesk.training import dictionary, people, short_words, thesaurus

BROWN_USES = 5  # Rarer words are an editorial's topic, not its everyday vocabulary.
FREQUENT_WORDS = 60_000
_NOT_PLURALS = {"cola", "data", "gas", "lens", "news", "opera", "physics", "series", "species"}
_WORDNET = "From WordNet 3.0, Copyright 2006 by Princeton University; see LICENSES.md."
_WORDNET_AND_BROWN = "From WordNet 3.0 and the Brown Corpus; see LICENSES.md."


def build_wordlists(resources: Path) -> None:
    lists, english = resources / "wordlists", resources / "english"
    _write(lists / "stop-words.txt", "NLTK's English stop words.", stopwords.words("english"))
    editorial = Counter(w for w in brown.words(categories="editorial") if w.isalpha())
    _write(
        lists / "brown-editorial.txt",
        f"Words used {BROWN_USES} times or more in the Brown corpus's editorials.",
        (word for word, uses in editorial.items() if uses >= BROWN_USES and word.islower()),
    )
    frequent = filter(str.isalpha, wordfreq.top_n_list("en", FREQUENT_WORDS, ascii_only=True))
    _write(
        english / "frequencies.tsv",
        "Zipf frequencies from wordfreq, by Robyn Speer (CC BY-SA 4.0); see LICENSES.md.",
        (f"{word}\t{wordfreq.zipf_frequency(word, 'en'):.1f}" for word in frequent),
    )
    _write(english / "singulars.tsv", _WORDNET, map("\t".join, _singulars().items()))
    _write(english / "nouns.tsv", _WORDNET, _nouns())
    _write(english / "synonyms.tsv", _WORDNET, thesaurus.synonym_sets())
    _write(english / "opposites.tsv", _WORDNET, thesaurus.opposites())
    _write(english / "british.tsv", _WORDNET, thesaurus.british_spellings())
    _write(english / "dictionary.tsv", _WORDNET_AND_BROWN, dictionary.words())
    _write(english / "verbs.tsv", _WORDNET_AND_BROWN, dictionary.irregular_verbs())
    _write(english / "short-words.txt", _WORDNET_AND_BROWN, short_words.short_words())
    _write(english / "people.txt", _WORDNET, people.full_names())


def _singulars() -> dict[str, str]:
    """Every noun form for which the regular rule gives the wrong singular."""
    nouns = {name for name in wordnet.all_lemma_names("n") if name.isalpha()}
    common = {name for name in nouns if any(x.name().islower() for x in wordnet.lemmas(name, "n"))}

    def frequency(noun: str) -> tuple[float, str]:
        return wordfreq.zipf_frequency(noun, "en"), noun

    # Of two nouns with one plural, the commoner comes last and wins.
    singulars = {many: one for one in sorted(common, key=frequency) for many in _plurals(one)}
    for many, ones in wordnet._exception_map["n"].items():
        if many.isalpha() and (known := common.intersection(ones)):
            singulars[many] = max(known, key=frequency)
    for noun in nouns:
        if noun not in singulars or noun in _NOT_PLURALS or noun.endswith(("ss", "us", "sis")):
            singulars[noun] = noun
    singulars = {word: singulars.get(one, one) for word, one in singulars.items()}
    return {word: one for word, one in singulars.items() if regular_singular(word) != one}


def _plurals(noun: str) -> list[str]:
    if len(noun) < 3:
        return []
    if re.search("(s|x|z|ch|sh)$", noun):
        return [f"{noun}es"]
    if re.search("[^aeiou]y$", noun):
        return [f"{noun[:-1]}ies"]
    return [f"{noun}s", noun[:-3] + "men"] if noun.endswith("man") else [f"{noun}s"]


def _nouns() -> Iterator[str]:
    """Each noun with its commonest sense's field, or "name" for a person or place."""
    for name in wordnet.all_lemma_names("n"):
        sense = wordnet.lemmas(name, "n")[0].synset()
        field = "name" if sense.instance_hypernyms() else sense.lexname().removeprefix("noun.")
        if wordfreq.zipf_frequency(name.replace("_", " "), "en") > 0:
            yield f"{re.sub('[_-]', ' ', name)}\t{field}"


def _write(path: Path, source: str, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([f"# {source}", *sorted(set(lines)), ""]), "utf-8")
