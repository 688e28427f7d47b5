"""Simon and Kešelj's five word lists, applied after candidates have been found."""

from dataclasses import dataclass

import numpy as np

from termdesk.arrays import Bools, numbered
from termdesk.domain.errors import FileError
from termdesk.extract.candidates import Candidates
from termdesk.extract.prose import Prose
from termdesk.language.english import noun_fields, word_list, words_in, zipf
from termdesk.language.wording import singular
from termdesk.personal import own_word_list

RARE_USES = 3
_DICTIONARY_ZIPF = 3.3
_WORDS_A_USE = 5000  # A short text has no room to repeat its terms, so less is asked of it.


@dataclass(frozen=True)
class Verdicts:
    """Which candidates each list objects to, or for `kept`, vouches for."""

    stop: Bools  # Starts or ends with a stop word.
    technical: Bools  # Nothing but technical filler.
    editorial: Bools  # One everyday word, or only everyday words and never repeated.
    rare: Bools  # Holds a word that the text hardly uses.
    kept: Bools

    @property
    def hopeless(self) -> Bools:
        """What no method considers."""
        return (self.stop | self.technical) & ~self.kept

    @property
    def passed(self) -> Bools:
        """What the pattern extractor keeps."""
        return self.kept | ~(self.stop | self.technical | self.editorial | self.rare)


def _own(name: str) -> frozenset[str]:
    path = own_word_list(name)
    try:
        return words_in(path) if path.is_file() else frozenset()
    except (OSError, UnicodeError):
        raise FileError(path, "cannot be read as UTF-8 text") from None


def _with_own(name: str) -> frozenset[str]:
    """A word that the user bars is not saved by the built-in keep-list."""
    barred = _own("technical-common") | _own("stop-words") if name == "keep" else frozenset()
    return word_list(name) - barred | _own(name)


def is_everyday(wording: str) -> bool:
    """A single dictionary word, whose capitals may well set apart another meaning."""
    word = singular(wording.lower())
    known = word in noun_fields() or zipf(word) >= _DICTIONARY_ZIPF
    return word.isalpha() and known and word not in word_list("one-meaning")


def listed(prose: Prose, name: str) -> Bools:
    """Words that are on a list, as written or by their lemma."""
    words = _with_own(name)
    lemmas, lemma = prose.lemmas
    by_lemma = np.fromiter(map(words.__contains__, lemmas), bool)[lemma]
    return np.asarray(by_lemma | prose.among(*words))


def judge(candidates: Candidates) -> Verdicts:
    prose, first = candidates.prose, candidates.first
    start, end = candidates.start[first], candidates.end[first]

    def holds(words: Bools) -> Bools:
        return candidates.inside(words)[first] > 0

    # "IT" and "vitamin D" are not the stop words "it" and "d".
    capitals = prose.where(str.isupper) & ~prose.shouted & prose.tagged("NOUN", "PROPN")
    stop = prose.among(*_with_own("stop-words")) & ~capitals
    letter = prose.letters < 2
    filler = listed(prose, "technical-common") | stop | letter
    everyday = listed(prose, "brown-editorial") & ~capitals | filler
    single = end - start == 1
    stem = numbered(prose.keys)[1]
    uses = np.bincount(stem[prose.spelling])[stem[prose.spelling]]
    return Verdicts(
        stop=stop[start] | stop[end - 1],
        technical=~holds(~filler),
        editorial=~holds(~everyday) & (single | (candidates.count == 1)),
        rare=holds(uses < min(RARE_USES, 1 + len(prose) // _WORDS_A_USE)),
        kept=single & listed(prose, "keep")[start],
    )
