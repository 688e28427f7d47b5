"""The optimisation loop that both transformer models share."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel

from termdesk.extract.passages import batched

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH_PIECES = 1200
LETTER_CASES = 3

Example = TypeVar("Example")


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def half_precision() -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16)


def tokenizer() -> Tokenizer:
    found: Tokenizer = Tokenizer.from_pretrained(ENCODER)
    found.no_padding()
    found.no_truncation()
    return found


def cased_encoder() -> nn.Module:
    """The pretrained encoder reads lower case only, so segment ids are reused for capitals."""
    encoder: nn.Module = AutoModel.from_pretrained(ENCODER, add_pooling_layer=False)
    embeddings = encoder.get_submodule("embeddings")
    plain = embeddings.get_parameter("token_type_embeddings.weight").detach()[:1]
    cases = nn.Embedding(LETTER_CASES, plain.shape[1], _weight=plain.repeat(LETTER_CASES, 1))
    embeddings.token_type_embeddings = cases
    # Frozen, so that words the training books lack stay comparable with those they have.
    embeddings.get_parameter("word_embeddings.weight").requires_grad = False
    return encoder


def padded(rows: Sequence[Sequence[int] | NDArray[np.int64]], fill: int = 0) -> Tensor:
    tensors = [torch.as_tensor(row, dtype=torch.long) for row in rows]
    return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=fill).to(device())


def finetune(
    model: nn.Module,
    epochs: Sequence[Sequence[Example]],
    length: Callable[[Example], int],
    loss: Callable[[list[Example]], Tensor],
    rate: float,
) -> None:
    """`epochs` holds the examples of each pass."""
    rng = random.Random(0)
    steps = []
    for examples in epochs:
        groups = list(batched(rng.sample(examples, len(examples)), length, BATCH_PIECES))
        steps += rng.sample(groups, len(groups))
    model.to(device()).train()
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.05 * len(steps)), 1 - step / len(steps))
    )
    for batch in tqdm(steps, "Fine-tuning", mininterval=10):
        with half_precision():
            error = loss(batch)
        torch.autograd.backward(error)
        nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    model.eval()
