"""Writes torch models as ONNX, which analysis runs."""

import logging
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from termdesk.extract.nets.contextual import STATES

Sample = Mapping[str, Tensor]
Axes = Mapping[str, Mapping[int, str]]  # For each input, the dimensions whose size varies.


def export(model: nn.Module, sample: Sample, axes: Axes, path: Path, *outputs: str) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model,
            tuple(sample.values()),
            path,
            input_names=list(sample),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )


def export_quantised(
    model: nn.Module, sample: Sample, axes: Axes, path: Path, *outputs: str
) -> None:
    """With 8-bit weights: a quarter of the size, and faster on a CPU."""
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        plain = Path(scratch) / path.name
        export(model, sample, axes, plain, *outputs)
        # Seven bits, since eight overflow on processors without VNNI.
        logging.disable(logging.WARNING)  # Its advice to pre-process is not for the user.
        quantize_dynamic(plain, path, per_channel=True, reduce_range=True)
        logging.disable(logging.NOTSET)


def expose_states(classifier: Path) -> None:
    """Adds the last layer's states to the classifier's outputs, unless they are there."""
    model = onnx.load(classifier)
    graph = model.graph
    if all(output.name != STATES for output in graph.output):
        last = [node for node in graph.node if node.op_type == "LayerNormalization"][-1]
        graph.node.append(onnx.helper.make_node("Identity", last.output[:1], [STATES]))
        shape = ["passages", "pieces", "width"]
        graph.output.append(
            onnx.helper.make_tensor_value_info(STATES, onnx.TensorProto.FLOAT, shape)
        )
        onnx.save(model, classifier)
