"""Fine-tunes the encoder that judges candidates in their sentences."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from termdesk.arrays import Floats
from termdesk.extract.model_folder import ENCODER, VOCABULARY
from termdesk.extract.passages import Passage, encoder_inputs
from termdesk.training import exporting, finetuning
from termdesk.training.finetuning import Settings

LAYERS = 4
EPOCHS = 2
RATE = 1.5e-4
_BARREN_SHARE = 0.5  # Of the passages with no marks in them, how many a pass reads.
_LOSS_WEIGHTS = (1.0, 0.5, 0.25, 0.8)


class Lesson(NamedTuple):
    passage: Passage
    answers: Floats  # For each mention: introduced here? Then its label for each purpose.
    weights: Floats
    cue_chances: Floats


class Classifier(nn.Module):
    """Reads a sentence once, and judges any number of spans in it."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.encoder = finetuning.cased_encoder(settings)
        # The top layers of a sentence encoder slow it down, and judge spans no better.
        stack = self.encoder.get_submodule("encoder")
        stack.layer = nn.ModuleList(list(stack.get_submodule("layer").children())[:LAYERS])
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


def save_vocabulary(folder: Path, settings: Settings) -> None:
    finetuning.tokenizer(settings).save(str(folder / VOCABULARY), pretty=False)


def fit_classifier(lessons: Sequence[Lesson], settings: Settings) -> Classifier:
    torch.manual_seed(0)
    model, rng = Classifier(settings).to(settings.torch_device()), random.Random(0)
    if not any((lesson.answers[:, 0] == 1).any() for lesson in lessons):
        # With no marked introductions to learn from, definitions are found as the cues find them.
        for lesson in lessons:
            lesson.answers[:, 0] = lesson.cue_chances

    def loss(batch: list[Lesson]) -> Tensor:
        logits = model(**_tensors([lesson.passage for lesson in batch], model)).float()
        answers = torch.from_numpy(np.concatenate([lesson.answers for lesson in batch]))
        weights = torch.from_numpy(np.concatenate([lesson.weights for lesson in batch]))
        weights = weights * ~answers.isnan() * torch.tensor(_LOSS_WEIGHTS)
        errors = nn.functional.binary_cross_entropy_with_logits(
            logits, answers.nan_to_num().to(logits), weights.to(logits), reduction="sum"
        )
        return errors / 100

    rich = [(x.answers[:, 0] == 1).any() or not np.isnan(x.answers[:, -1]).all() for x in lessons]
    passes = [
        [x for x, yes in zip(lessons, rich, strict=True) if yes or rng.random() < _BARREN_SHARE]
        for _ in range(EPOCHS)
    ]
    finetuning.finetune(model, passes, lambda lesson: len(lesson.passage.pieces), loss, RATE)
    return model


def export_classifier(model: Classifier, sample: Sequence[Passage], folder: Path) -> None:
    text = {0: "passages", 1: "pieces"}
    axes = {"pieces": text, "cases": text, "spans": {0: "mentions"}}
    exporting.export_quantised(model, _tensors(sample, model.cpu()), axes, folder / ENCODER)
    exporting.expose_states(folder / ENCODER)


def _tensors(batch: Sequence[Passage], model: nn.Module) -> dict[str, Tensor]:
    inputs = encoder_inputs(batch)
    return {
        name: torch.from_numpy(rows).to(finetuning.device_of(model))
        for name, rows in inputs.items()
    }
