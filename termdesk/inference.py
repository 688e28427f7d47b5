"""Runs ONNX models."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray

_ROWS_AT_ONCE = 4096

Batch = TypeVar("Batch")
Result = TypeVar("Result")

onnxruntime.disable_telemetry_events()


def open_session(path: Path | str) -> onnxruntime.InferenceSession:
    # A thread a batch is faster than threads within a batch, and gives the same sums on any
    # number of cores.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The fused layer norm is six times slower than the two steps that it replaces.
    return onnxruntime.InferenceSession(
        str(path), options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )


shipped = cache(open_session)


def predict(
    trees: onnxruntime.InferenceSession, evidence: NDArray[np.float32]
) -> NDArray[np.float32]:
    """For each row, a classifier's probability or a regressor's value."""
    if not len(evidence):
        return np.zeros(0, np.float32)

    def run(rows: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(trees.run(None, {"evidence": np.ascontiguousarray(rows)})[-1][:, -1])

    chunks = np.array_split(evidence, len(evidence) // _ROWS_AT_ONCE + 1)
    return np.concatenate(in_parallel(run, chunks))


def in_parallel(
    run: Callable[[Batch], Result],
    batches: Sequence[Batch],
    progress: Callable[[float], None] = lambda _: None,
    meanwhile: Callable[[], object] = lambda: None,
) -> list[Result]:
    """A running model lets go of the GIL, so this thread does `meanwhile` before it waits."""
    results, pool = [], ThreadPoolExecutor(workers())
    try:
        running = pool.map(run, batches)
        meanwhile()
        for result in running:
            results.append(result)
            progress(len(results) / len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def workers() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 8)
