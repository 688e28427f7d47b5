"""Derives the short words that are ordinary English, so that "STOP" is no acronym."""

import re

from nltk.corpus import brown, wordnet

from termdesk.language.english import zipf

_SHORT_WORD = re.compile(r"(?=.*[aeiouy])[a-z]{2,6}")
_RAREST_ZIPF = {2: 5.2, 3: 3.3}  # By length. Most rare words this short are also acronyms.


def short_words() -> list[str]:
    """WordNet and the Brown Corpus both keep capitals, which the word frequencies do not."""
    lemmas = {name for synset in wordnet.all_synsets() for name in synset.lemma_names()}
    words = filter(_SHORT_WORD.fullmatch, lemmas | set(brown.words()))
    common = {word for word in words if zipf(word) > _RAREST_ZIPF.get(len(word), 0)}
    inflected = {word + s for word in common if len(word) > 2 for s in ("s", "ed", "d", "ing")}
    return sorted(common | {word for word in inflected if len(word) <= 6 and zipf(word) >= 3})
