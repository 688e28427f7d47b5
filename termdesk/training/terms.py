"""Trains the term models in stages.

Each stage learns from the earlier ones' output on books that they never saw, or it would trust
them too much. So the early stages are also fitted on each half of the books.
"""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from termdesk.domain.term import Method
from termdesk.extract.arrays import Bools
from termdesk.extract.models import TermModels
from termdesk.extract.passages import Passage, choose_passages
from termdesk.extract.survey import Survey, promise
from termdesk.training import classifier
from termdesk.training.classifier import Lesson
from termdesk.training.examples import Example, labelled_examples
from termdesk.training.rankers import Rows, fit_cues, fit_rankers

_EASY_SHARE = 0.06
_EASY_CUE = -4.5


def build_term_models(corpus: Path, target: Path) -> None:
    examples = labelled_examples(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        halves = [Path(scratch) / name for name in ("even", "odd")]
        final = Path(scratch) / "all"
        stages = Stages(examples, halves, final)
        stages.fit_patterns()
        for folder in (*halves, final):
            stages.fit_classifier(folder)
        fit_rankers(Method.COMBINED, stages.combined_rows(), final)
        shutil.copytree(final, target, dirs_exist_ok=True)


class Stages:
    def __init__(self, examples: Sequence[Example], halves: Sequence[Path], final: Path) -> None:
        self.examples = [example for example in examples if len(example.candidates)]
        # Textbooks and manuals are each dealt evenly.
        books = sorted({(bool(np.isnan(e.introductions[0])), e.book) for e in self.examples})
        self._books = {final: {book for _, book in books}}
        self._unseen_by: dict[str, TermModels] = {}
        for number, folder in enumerate(halves):
            self._books[folder] = {book for _, book in books[number::2]}
            self._unseen_by |= dict.fromkeys(self._books[folder], TermModels(halves[1 - number]))
        self.shortlists: list[tuple[Bools, Survey, list[Passage]]] = []

    def fit_patterns(self) -> None:
        for folder, books in self._books.items():
            folder.mkdir(parents=True, exist_ok=True)
            classifier.save_vocabulary(folder)
            fit_cues([example for example in self.examples if example.book in books], folder)
        surveys = [Survey.of(e.candidates, self._models(e).cue_weights) for e in self.examples]
        rows = list(map(_thinned, self.examples, surveys))
        for folder, books in self._books.items():
            chosen = [row for row, e in zip(rows, self.examples, strict=True) if e.book in books]
            fit_rankers(Method.PATTERNS, chosen, folder)
        self.shortlists = list(map(self._shortlist, self.examples, surveys))

    def fit_classifier(self, folder: Path) -> None:
        lessons = list(self._lessons(self._books[folder]))
        sample = [lesson.passage for lesson in lessons[:4]]
        classifier.export_classifier(classifier.fit_classifier(lessons), sample, folder)

    def combined_rows(self) -> list[Rows]:
        rows = []
        for example, (kept, survey, passages) in zip(self.examples, self.shortlists, strict=True):
            if passages:
                logits = self._models(example).classify(passages, lambda _: None)
                evidence = survey.combined_evidence(survey.opinions(*logits))
                rows.append(Rows(evidence, example.labels[kept], np.ones(len(evidence), "f")))
        return rows

    def _models(self, example: Example) -> TermModels:
        return self._unseen_by[example.book]

    def _shortlist(self, example: Example, survey: Survey) -> tuple[Bools, Survey, list[Passage]]:
        models = self._models(example)
        hopes = promise(models.rank(Method.PATTERNS, survey.evidence))
        kept = survey.shortlisted(hopes)
        short = survey.narrowed(kept)
        passages = choose_passages(short.candidates, short.cues, hopes[kept], models.tokenizer)
        return kept, short, list(passages)

    def _lessons(self, books: set[str]) -> Iterator[Lesson]:
        for example, (kept, survey, passages) in zip(self.examples, self.shortlists, strict=True):
            if not example.whole or example.book not in books:
                continue
            found = survey.candidates
            marked = example.introductions[kept[example.candidates.candidate]]
            answers = np.column_stack([marked, example.labels[kept][found.candidate]])
            # A term that turns up in many passages would otherwise be learnt by heart.
            read = np.concatenate([passage.mentions for passage in passages])
            readings = np.bincount(found.candidate[read], minlength=len(found)).clip(2)
            weights = np.ones_like(answers)
            weights[:, 1:] = (2 / readings)[found.candidate, None]
            for passage in passages:
                yield Lesson(passage, answers[passage.mentions], weights[passage.mentions])


def _thinned(example: Example, survey: Survey) -> Rows:
    """Most candidates are plainly not terms; a weighted sample stands for them."""
    found = survey.candidates
    easy = (example.labels[:, -1] == 0) & (found.count < 4)
    easy &= found.highest(survey.cues) < _EASY_CUE
    rng = np.random.default_rng(len(found))
    kept = ~easy | (rng.random(len(found)) < _EASY_SHARE)
    weights = np.where(easy, 1 / _EASY_SHARE, 1).astype(np.float32)
    return Rows(survey.evidence[kept], example.labels[kept], weights[kept])
