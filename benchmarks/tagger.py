"""The tagger's accuracy on a CoNLL-U file, and its speed on a document, on one core.

python benchmarks/tagger.py TREEBANK/test.conllu.gz BOOK/book.md
"""

import sys
import time
from pathlib import Path
from statistics import mean

import spacy
from spacy.tokens import Doc

from termdesk.bundled import MODELS
from termdesk.extract import tagger
from termdesk.extract.prose import read_prose
from termdesk.training.corpus import read_book
from termdesk.training.treebank import read_treebank

if __name__ == "__main__":
    nlp, sentences = spacy.load(MODELS / "tagger"), read_treebank(Path(sys.argv[1]))
    docs = nlp.pipe(Doc(nlp.vocab, sentence.words) for sentence in sentences)
    rows = [
        row
        for doc, sentence in zip(docs, sentences, strict=True)
        for row in zip(doc, sentence.tags, sentence.lemmas, strict=True)
    ]
    print(f"UPOS    {mean(token.pos_ == tag.split('_')[0] for token, tag, _ in rows):.2%}")
    print(f"Lemmas  {mean(token.lemma_.lower() == lemma.lower() for token, _, lemma in rows):.2%}")

    book = read_book(Path(sys.argv[2]).parent)
    tagger.tag_names()
    started = time.process_time()
    prose = read_prose([book])
    _ = prose.lemmas
    print(f"Speed   {len(prose.text.split()) / (time.process_time() - started):,.0f} words/s")
