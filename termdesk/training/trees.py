"""Boosted trees: the usual settings, and the form that `termdesk.inference` runs."""

from pathlib import Path

import lightgbm
import onnxmltools
from onnxmltools.convert.common.data_types import FloatTensorType

SETTINGS = {
    "objective": "binary",
    "min_sum_hessian_in_leaf": 8,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def save_trees(trees: lightgbm.Booster, path: Path) -> None:
    inputs = [("evidence", FloatTensorType([None, trees.num_feature()]))]
    model = onnxmltools.convert_lightgbm(trees, "ranker", inputs, zipmap=False)
    for output in model.graph.output:
        output.type.tensor_type.shape.dim[0].dim_param = "candidates"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(model.SerializeToString())
