"""The paper's networks. Each maps candidates, as rows of word vectors, to logits."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from termdesk.extract.nets.inputs import WORDS

_REDUCED = 300
_FILTERS = 64


class Cnn(nn.Module):
    """The paper omits the number of n-gram filters and the pools' strides.

    With 64 filters and strides of 1, the dense layer has the 61 × 3 × 64 inputs that it states.
    """

    def __init__(self, width: int, outputs: int) -> None:
        super().__init__()
        self.reduce = nn.Linear(width, _REDUCED)
        # Over so few words, a convolution is several times faster as a product with each run.
        self.runs = nn.ModuleList(nn.Linear(n * _REDUCED, _FILTERS) for n in range(2, WORDS + 1))
        self.square = nn.Conv2d(1, _FILTERS, 2).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.pool = nn.MaxPool2d(2, stride=1)
        self.dense = nn.Linear(61 * 3 * _FILTERS, outputs)

    def forward(self, vectors: Tensor) -> Tensor:
        words = self.reduce(vectors)
        grams = [
            layer(torch.cat([words[:, at : at + WORDS - n + 1] for at in range(n)], 2))
            for n, layer in enumerate(self.runs, 2)
        ]
        picture = self.pool(torch.cat(grams, 1)[:, None]).relu()
        logits: Tensor = self.dense(self.pool(self.square(picture)).permute(0, 2, 3, 1).flatten(1))
        return logits


def fully_connected(width: int, outputs: int) -> nn.Module:
    return _stack((WORDS * width, WORDS * _REDUCED, 1500, 800), outputs, dropout=0.5)


def perceptron(width: int, outputs: int) -> nn.Module:
    return _stack((width, 100, 100), outputs, dropout=0)


def _stack(sizes: tuple[int, ...], outputs: int, dropout: float) -> nn.Module:
    layers: list[nn.Module] = [nn.Flatten()]
    for before, after in pairwise(sizes):
        layers += [nn.Linear(before, after), nn.Dropout(dropout), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(sizes[-1], outputs))
