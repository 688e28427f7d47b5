"""Loads and runs the trained term models."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from termdesk.domain.errors import FileError
from termdesk.domain.term import Method, Purpose
from termdesk.extract.arrays import Floats
from termdesk.extract.model_folder import CUES, ENCODER, VOCABULARY, ranker_name
from termdesk.extract.passages import Passage, batched, encoder_inputs

_BATCH_PIECES = 512
_CPU = ["CPUExecutionProvider"]

Loaded = TypeVar("Loaded")

onnxruntime.disable_telemetry_events()


class TermModels:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sessions: dict[str, onnxruntime.InferenceSession] = {}

    @cached_property
    def cue_weights(self) -> Floats:
        return np.asarray(self._load(CUES, np.load), np.float32)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self._load(VOCABULARY, Tokenizer.from_file)

    def rank(self, method: Method, evidence: Floats) -> Floats:
        """Probabilities: a row a candidate, a column a purpose."""
        sessions = [self._session(ranker_name(method, purpose)) for purpose in Purpose]
        chunks = np.array_split(evidence, len(evidence) // 4096 + 1)

        def run(chunk: Floats) -> Floats:
            return np.column_stack([s.run(None, {"evidence": chunk})[1][:, 1] for s in sessions])

        with ThreadPoolExecutor(_workers()) as pool:
            return np.concatenate(list(pool.map(run, chunks)))

    def classify(
        self, passages: Sequence[Passage], progress: Callable[[float], None]
    ) -> tuple[list[Passage], Floats]:
        """The passages in the order read, and logits for each of their mentions."""
        session = self._session(ENCODER)
        batches = list(batched(passages, lambda passage: len(passage.pieces), _BATCH_PIECES))
        logits = []
        with ThreadPoolExecutor(_workers()) as pool:
            for (found,) in pool.map(lambda b: session.run(None, encoder_inputs(b)), batches):
                logits.append(found)
                progress(len(logits) / len(batches))
        return [passage for batch in batches for passage in batch], np.concatenate(logits)

    def _session(self, name: str) -> onnxruntime.InferenceSession:
        if name not in self._sessions:
            # A thread a batch is faster than threads within a batch, and gives the same sums
            # on any number of cores.
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            self._sessions[name] = self._load(
                name, lambda path: onnxruntime.InferenceSession(path, options, _CPU)
            )
        return self._sessions[name]

    def _load(self, name: str, loader: Callable[[str], Loaded]) -> Loaded:
        try:
            return loader(str(self.folder / name))
        except Exception as error:  # Each of these libraries has its own, with no common base.
            raise FileError(self.folder / name, "is damaged; train the model again") from error


def _workers() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 8)
