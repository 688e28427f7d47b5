"""Fine-tunes the encoder that judges candidates in their sentences."""

import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from termdesk.extract.arrays import Floats
from termdesk.extract.models import ENCODER, VOCABULARY
from termdesk.extract.passages import Passage, encoder_inputs
from termdesk.training import finetuning

EPOCHS = 2
RATE = 1.5e-4
_BARREN_SHARE = 0.5  # Of the passages where no term is introduced, how many a pass reads.
_LOSS_WEIGHTS = (1.0, 0.5, 0.25, 0.15)


class Lesson(NamedTuple):
    passage: Passage
    answers: Floats  # For each mention: introduced here? Then its label for each purpose.
    weights: Floats


class Classifier(nn.Module):
    """Reads a sentence once, and judges any number of spans in it."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = finetuning.cased_encoder()
        width = self.encoder.get_parameter("embeddings.LayerNorm.weight").shape[0]
        self.judge = nn.Sequential(
            nn.Linear(4 * width, 256), nn.GELU(), nn.Linear(256, len(_LOSS_WEIGHTS))
        )

    def forward(self, pieces: Tensor, cases: Tensor, spans: Tensor) -> Tensor:
        mask = (pieces == 0)[:, None, None] * -1e4
        embedded = self.encoder.get_submodule("embeddings")(pieces, token_type_ids=cases)
        states = self.encoder.get_submodule("encoder")(embedded, mask)[0].flatten(0, 1)
        # The pieces just outside a span show whether it is the whole term.
        edges = torch.cat([spans, spans[:, :1] - 1, spans[:, 1:] + 1], 1)
        logits: Tensor = self.judge(states[edges].flatten(1))
        return logits


def save_vocabulary(folder: Path) -> None:
    finetuning.tokenizer().save(str(folder / VOCABULARY), pretty=False)


def fit_classifier(lessons: Sequence[Lesson]) -> Classifier:
    torch.manual_seed(0)
    model, rng = Classifier(), random.Random(0)

    def loss(batch: list[Lesson]) -> Tensor:
        logits = model(**_tensors([lesson.passage for lesson in batch])).float()
        answers = torch.from_numpy(np.concatenate([lesson.answers for lesson in batch]))
        weights = torch.from_numpy(np.concatenate([lesson.weights for lesson in batch]))
        weights = weights * ~answers.isnan() * torch.tensor(_LOSS_WEIGHTS)
        errors = nn.functional.binary_cross_entropy_with_logits(
            logits, answers.nan_to_num().to(logits), weights.to(logits), reduction="sum"
        )
        return errors / 100

    passes = [
        [x for x in lessons if (x.answers[:, 0] == 1).any() or rng.random() < _BARREN_SHARE]
        for _ in range(EPOCHS)
    ]
    finetuning.finetune(model, passes, lambda lesson: len(lesson.passage.pieces), loss, RATE)
    return model


def export_classifier(model: Classifier, sample: Sequence[Passage], folder: Path) -> None:
    """Writes ONNX with 8-bit weights: a quarter of the size, and faster on a CPU."""
    inputs = {name: tensor.cpu() for name, tensor in _tensors(sample).items()}
    text = {0: "passages", 1: "pieces"}
    with tempfile.TemporaryDirectory() as scratch:
        plain = str(Path(scratch) / ENCODER)
        torch.onnx.export(
            model.cpu(),
            tuple(inputs.values()),
            plain,
            input_names=list(inputs),
            dynamic_axes={"pieces": text, "cases": text, "spans": {0: "mentions"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, since eight overflow on processors without VNNI.
        quantize_dynamic(plain, folder / ENCODER, per_channel=True, reduce_range=True)


def _tensors(batch: Sequence[Passage]) -> dict[str, Tensor]:
    inputs = encoder_inputs(batch)
    return {name: torch.from_numpy(rows).to(finetuning.device()) for name, rows in inputs.items()}
