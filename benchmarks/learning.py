"""What learning from decisions gains, with an author's own list standing in for the writer.

    python benchmarks/learning.py BOOKS           the shipped models, on books new to them
    python benchmarks/learning.py BOOKS HALVES    the training books, each left out in turn

HALVES is from `termdesk train --keep-halves`.
"""

import gc
import random
import sys
import time
from pathlib import Path
from statistics import mean

import numpy as np

from termdesk.app import review
from termdesk.app.analysis import analyse
from termdesk.app.catalogue import Catalogue
from termdesk.app.evaluation import evaluate
from termdesk.app.learning.offering import most_telling
from termdesk.app.learning.options import Learner, Learning
from termdesk.app.learning.reranking import Lesson, Reranker
from termdesk.app.reading import Opening, read_set
from termdesk.app.revising import ListLengths, Reviser
from termdesk.app.steps import finish
from termdesk.domain.analysis import Analysis
from termdesk.domain.decision import Decision, Verdict
from termdesk.training.tastes import author_of, own_list, spreads_among

DECISIONS, AT_A_TIME, DRAWS = 100, 10, 5


class Book:
    def __init__(self, folder, terms, documents, prior=None):
        self.name, self.documents, self.analysis = folder.name, documents, Analysis(terms)
        self.purpose, self.reference = own_list(folder)
        self.terms = [term for term in terms if term.count and self.purpose in term.scores]
        self.keys = {term.key for term in self.terms}
        self.reranker = Reranker(self.terms, documents, prior)

    def is_listed(self, term):
        return term.key.lower() in self.reference

    def decide(self, terms):
        verdicts = {True: Verdict.ACCEPTED, False: Verdict.REJECTED}
        return {t.key: Decision(t.key, t.headword, verdicts[self.is_listed(t)]) for t in terms}

    def learn(self, decisions, learning):
        return finish(self.reranker.rerank(Lesson.of(decisions, learning, self.keys)))

    def f1(self, terms, decisions, whole=False):
        """Unless `whole`, the decided terms and their entries are left out."""
        reference = self.reference
        if not whole:
            settled = {reference.get(key.lower()) for key in decisions}
            reference = {key: entry for key, entry in reference.items() if entry not in settled}
            gone = self.reference.keys() - reference.keys()
            terms = (t for t in terms if t.key not in decisions and t.key.lower() not in gone)
        taken = [term for term in terms if review.is_selected(term, self.purpose, decisions)]
        return evaluate(review.term_list(taken, self.purpose, decisions), reference).f1

    def compare(self, decisions, learning, whole=False):
        learnt = self.learn(decisions, learning).terms
        return [self.f1(terms, decisions, whole) for terms in (self.terms, learnt)]

    def reviewed(self, learning, draw):
        """The writer decides the terms that are offered first, a screenful at a time.

        One verdict changes the offers that follow, so a single run says little. To vary the runs,
        the writer passes over a random tenth of the terms.
        """
        decisions, willing = {}, np.random.default_rng(draw).random(len(self.terms)) > 0.1
        while len(decisions) < DECISIONS:
            terms = self.learn(decisions, learning).terms
            scores = np.array([term.scores[self.purpose] for term in terms])
            undecided = np.flatnonzero(willing & [term.key not in decisions for term in terms])
            decisions |= self.decide(terms[n] for n in most_telling(scores, undecided, AT_A_TIME))
        return decisions

    def seed(self, draw, accepted=30, rejected=200):
        sample = random.Random(draw).sample
        listed = list(filter(self.is_listed, self.terms))
        others = [term for term in self.terms if not self.is_listed(term)]
        return self.decide(sample(listed, min(accepted, len(listed))) + sample(others, rejected))

    def seconds(self, decisions, learning):
        """CPU time for all three lists and the window's catalogue, and the longest single step."""
        reviser = Reviser(self.analysis, self.documents)

        def work():
            revision = yield from reviser.revise(reviser.plan(decisions, ListLengths(), learning))
            yield from Catalogue.of(revision, self.documents)

        times = [time.process_time(), *(time.process_time() for _ in work()), time.process_time()]
        return times[-1] - times[0], np.diff(times).max()


def show(name, pairs):
    (before, after), gains = np.mean(pairs, axis=0), np.diff(pairs)[:, 0]
    span = f"{min(gains):+.3f} to {max(gains):+.3f}"
    print(f"  {name:24}{before:.3f} {after:.3f} {after - before:+.3f} ({span})", flush=True)


def report(books, learner):
    learning = Learning(learner)
    print(f"{learner}: F1 without learning, F1 with it, and the gain\nOn the undecided terms")
    decided, undecided, whole = {}, [], []
    for book in books:
        runs = []
        for draw in range(DRAWS):
            decided[book] = book.reviewed(learning, draw)
            runs.append([book.compare(decided[book], learning, all_) for all_ in (False, True)])
        undecided.append([run[0] for run in runs])
        whole.append([run[1] for run in runs])
        show(book.name, undecided[-1])
    show("mean", np.mean(undecided, axis=0))
    show("mean, whole list", np.mean(whole, axis=0))
    largest = max(books, key=lambda book: len(book.terms))
    print(f"From seeds, on {largest.name}")
    for name, counts in {"30 and 200": (30, 200), "100 accepted alone": (100, 0)}.items():
        show(name, [largest.compare(largest.seed(n, *counts), learning) for n in range(DRAWS)])
    seconds, step = largest.seconds(decided[largest], learning)
    print(f"Re-ranking it takes {seconds:.2f} s; the longest step, {1000 * step:.0f} ms")
    gains = []
    for first in books:
        carried = learning.carrying(first.learn(decided[first], learning).leanings)
        following = [b for b in books if b is not first and b.purpose is first.purpose][:2]
        gains += [-np.subtract(*book.compare({}, carried)) for book in following]
    print(f"Carried to another author's book: {mean(gains):+.3f}, at worst {min(gains):+.3f}\n")


def new_books(corpus):
    for path in sorted(corpus.glob("*/book.md")):
        found = read_set(Opening([path]))
        yield Book(path.parent, analyse(found).terms, found.documents)


def left_out_books(unseen):
    authors = [author_of(*book) for book in unseen]
    for n, book in enumerate(unseen):
        yield Book(*book, spreads_among(authors[:n] + authors[n + 1 :]))


if __name__ == "__main__":
    from termdesk.training.unseen import unseen_books

    corpus, *halves = map(Path, sys.argv[1:])
    books = list(left_out_books([*unseen_books(corpus, *halves)]) if halves else new_books(corpus))
    gc.freeze()  # As the window does with a book.
    for learner in (Learner.BAYESIAN, Learner.CO_TRAINING):
        report(books, learner)
