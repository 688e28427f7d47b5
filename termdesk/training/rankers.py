"""Fits the cue weights and the gradient-boosted trees."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np
import onnxmltools
from onnxmltools.convert.common.data_types import FloatTensorType
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from termdesk.domain.term import Method, Purpose
from termdesk.extract.arrays import Floats
from termdesk.extract.context import Surroundings
from termdesk.extract.cues import SLOTS, cue_slots
from termdesk.extract.models import CUES, ranker_name
from termdesk.training.examples import Example

_UNMARKED_SHARE = 0.1
_TREES = {
    Method.PATTERNS: {"num_iterations": 160, "learning_rate": 0.08, "num_leaves": 40},
    Method.COMBINED: {"num_iterations": 450, "learning_rate": 0.025, "num_leaves": 24},
}
_SETTINGS = {
    "objective": "binary",
    "min_sum_hessian_in_leaf": 8,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class Rows(NamedTuple):
    evidence: Floats
    labels: Floats
    weights: Floats


def fit_cues(examples: Sequence[Example], folder: Path) -> None:
    rng = np.random.default_rng(0)
    slots, marks = [], []
    for example in examples:
        marked = example.introductions
        if example.whole and marked.any() and not np.isnan(marked).any():
            used = (marked == 1) | (rng.random(len(marked)) < _UNMARKED_SHARE)
            cues = cue_slots(example.candidates, Surroundings(example.candidates))
            slots.append(np.column_stack([column[used] for column in cues]))
            marks.append(marked[used])
    table = np.concatenate(slots)
    kinds = table.shape[1]
    rows = csr_matrix(
        (np.ones(table.size, np.float32), table.ravel(), np.arange(0, table.size + 1, kinds)),
        (len(table), SLOTS),
    )
    model = LogisticRegression(C=0.07, max_iter=300).fit(rows, np.concatenate(marks))
    bias = model.intercept_[0] + np.log(_UNMARKED_SHARE)
    np.save(folder / CUES, (model.coef_[0] + bias / kinds).astype(np.float16))


def fit_trees(method: Method, rows: Sequence[Rows], column: int) -> lightgbm.Booster:
    evidence, labels, weights = map(np.concatenate, zip(*rows, strict=True))
    known = ~np.isnan(labels[:, column])
    data = lightgbm.Dataset(evidence[known], labels[known, column], weight=weights[known])
    return lightgbm.train(_SETTINGS | _TREES[method], data)


def fit_rankers(method: Method, rows: Sequence[Rows], folder: Path) -> None:
    for column, purpose in enumerate(Purpose):
        trees = fit_trees(method, rows, column)
        inputs = [("evidence", FloatTensorType([None, trees.num_feature()]))]
        model = onnxmltools.convert_lightgbm(trees, "ranker", inputs, zipmap=False)
        for output in model.graph.output:
            output.type.tensor_type.shape.dim[0].dim_param = "candidates"
        (folder / ranker_name(method, purpose)).write_bytes(model.SerializeToString())
