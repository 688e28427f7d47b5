"""The tagger's accuracy on a CoNLL-U file, and its speed on a document, in CPU time.

python benchmarks/tagger.py TREEBANK/test.conllu.gz BOOK/book.md
"""

import sys
import time
from operator import eq
from pathlib import Path
from statistics import mean

import numpy as np

from termdesk.arrays import numbered
from termdesk.extract.prose import read_prose
from termdesk.tagger.lemmas import lemma_of
from termdesk.tagger.network import tag_tokens
from termdesk.tagger.rules import tag_names
from termdesk.training.corpus import read_book
from termdesk.training.treebank import read_treebank

if __name__ == "__main__":
    sentences = read_treebank(Path(sys.argv[1]))
    words, tags, lemmas = (
        [x for row in column for x in row] for column in zip(*sentences, strict=True)
    )
    sentence = np.repeat(np.arange(len(sentences)), [len(s.words) for s in sentences])
    guesses = [tag_names()[number] for number in tag_tokens(*numbered(words), sentence)]
    classes = ([name.split("_")[0] for name in names] for names in (guesses, tags))
    print(f"UPOS    {mean(map(eq, *classes)):.2%}")
    print(f"Lemmas  {mean(map(eq, map(lemma_of, words, guesses), map(str.lower, lemmas))):.2%}")

    book = read_book(Path(sys.argv[2]).parent)
    started = time.process_time()
    prose = read_prose([book])
    _ = prose.lemmas
    print(f"Speed   {len(prose.text.split()) / (time.process_time() - started):,.0f} words/s")
