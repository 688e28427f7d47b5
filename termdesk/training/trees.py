"""Writes boosted trees in the form that `termdesk.inference` runs."""

from pathlib import Path

import lightgbm
import onnxmltools
from onnxmltools.convert.common.data_types import FloatTensorType


def save_trees(trees: lightgbm.Booster, path: Path) -> None:
    inputs = [("evidence", FloatTensorType([None, trees.num_feature()]))]
    model = onnxmltools.convert_lightgbm(trees, "ranker", inputs, zipmap=False)
    for output in model.graph.output:
        output.type.tensor_type.shape.dim[0].dim_param = "candidates"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(model.SerializeToString())
