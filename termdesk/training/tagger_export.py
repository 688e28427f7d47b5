"""Writes a trained spaCy tagger in the form that `termdesk.tagger` runs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
from spacy.language import Language
from spacy.symbols import IDS  # type: ignore[import-not-found]

from termdesk.tagger.rules import LEMMAS, NETWORK, RULES, Rules, WordClass

_HEADER = """<ir_version: 8, opset_import: ["": 17]>
tagger (int64[distinct, 4, 4] keys, float[distinct, 1] present, int64[length] words)
    => (int64[tagged] tags)"""


def export_tagger(nlp: Language, classes: Mapping[str, WordClass], target: Path) -> None:
    tagger: Any = nlp.get_pipe("tagger")
    splitter: Any = nlp.tokenizer
    searches = ("prefix_search", "suffix_search", "infix_finditer", "url_match")
    prefix, suffix, infix, address = (getattr(splitter, x).__self__.pattern for x in searches)
    special = {text: [t[IDS["ORTH"]] for t in tokens] for text, tokens in splitter.rules.items()}
    rules = Rules(list(tagger.labels), dict(IDS), prefix, suffix, infix, address, special)
    target.mkdir(parents=True, exist_ok=True)
    for name, content in ((RULES, rules), (LEMMAS, classes)):
        (target / name).write_bytes(msgspec.json.encode(content, order="deterministic"))
    onnx.save(_network(tagger.model), target / NETWORK)


class _Graph:
    def __init__(self) -> None:
        self.steps: list[str] = []
        self.weights: list[onnx.TensorProto] = []

    def add(self, operation: str, *inputs: str | np.ndarray) -> str:
        """Returns the name of the result."""
        names = [given if isinstance(given, str) else self._weight(given) for given in inputs]
        self.steps.append(f"step{len(self.steps)} = {operation}({', '.join(names)})")
        return f"step{len(self.steps) - 1}"

    def maxout(self, rows: str, layer: Any, norm: Any) -> str:
        weights, bias = layer.get_param("W").transpose(1, 2, 0), layer.get_param("b").T
        pieces = [self.add("Gemm", rows, *piece) for piece in zip(weights, bias, strict=True)]
        scale, shift = norm.get_param("G"), norm.get_param("b")
        return self.add("LayerNormalization<epsilon=1e-8>", self.add("Max", *pieces), scale, shift)

    def _weight(self, values: np.ndarray) -> str:
        self.weights.append(onnx.numpy_helper.from_array(values, f"weight{len(self.weights)}"))
        return self.weights[-1].name


def _network(model: Any) -> onnx.ModelProto:
    embeddings, maxouts, norms, (output,) = (
        [layer for layer in model.walk(order="dfs_pre") if layer.name == name]
        for name in ("hashembed", "maxout", "layernorm", "softmax")
    )
    tables, graph = [layer.get_param("E") for layer in embeddings], _Graph()
    sizes = np.array([[len(table)] for table in tables])
    slots = graph.add("Add", graph.add("Mod", "keys", sizes), sizes.cumsum(0) - sizes)
    rows = graph.add("Gather", np.vstack(tables), slots)
    rows = graph.add("Flatten", graph.add("ReduceSum", rows, np.array([2])))
    rows = graph.add("Mul", graph.maxout(rows, maxouts[0], norms[0]), "present")
    rows = graph.add("Gather", rows, "words")
    # Each layer joins a word to its neighbours, and so loses a row at either end.
    for layer, norm in zip(maxouts[1:], norms[1:], strict=True):
        shifts = np.array([[0, -2], [1, -1], [2, 2**62]])[:, :, None]
        window = [graph.add("Slice", rows, *edges) for edges in shifts]
        joined = graph.add("Concat<axis=1>", *window)
        rows = graph.add("Add", window[1], graph.maxout(joined, layer, norm))
    logits = graph.add("Gemm", rows, output.get_param("W").T, output.get_param("b"))
    steps = "\n".join([*graph.steps, f"tags = ArgMax<axis=1, keepdims=0>({logits})"])
    network = onnx.parser.parse_model(f"{_HEADER} {{ {steps} }}")
    network.graph.initializer.extend(graph.weights)
    return network
