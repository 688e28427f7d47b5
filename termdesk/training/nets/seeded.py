"""The nets as learners that start from a small seed of labels."""

from collections.abc import Mapping, Sequence

import numpy as np

from termdesk.arrays import Bools, Floats, Ints
from termdesk.extract.cotraining import Schedule, co_train
from termdesk.extract.nets.inputs import Inputs
from termdesk.training.nets.fitting import Net, Regimen

SEED_TERMS, SEED_OTHERS = 30, 200


def draw_seed(labels: Floats, regimen: Regimen) -> dict[int, bool]:
    random, seed = np.random.default_rng(regimen.seed), {}
    for label, size in ((True, SEED_TERMS), (False, SEED_OTHERS)):
        rows = random.permutation(np.flatnonzero(labels == label))[:size]
        seed.update(dict.fromkeys(rows.tolist(), label))
    return seed


class NetLearner:
    """Its first fit takes the regimen's epochs, and each later one a single further pass."""

    def __init__(self, net: Net, inputs: Inputs, regimen: Regimen) -> None:
        self._net, self._inputs, self._passes = net, inputs, regimen.epochs
        self._random = np.random.default_rng(regimen.seed)

    def fit(self, rows: Ints, labels: Bools) -> None:
        for _ in range(self._passes):
            order = self._random.permutation(len(rows))
            self._net.study(self._inputs, rows[order], labels[order, None].astype(np.float32))
        self._passes = 1

    def predict(self, rows: Ints) -> Floats:
        return self._net.judge(self._inputs, rows)[:, 0]


def teach_each_other(
    nets: Sequence[Net], inputs: Inputs, seed: Mapping[int, bool], rows: Ints, regimen: Regimen
) -> dict[int, bool]:
    """Co-training, or self-training for a lone net. Returns the labels that they gave `rows`."""
    learners = [NetLearner(net, inputs, regimen) for net in nets]
    return co_train(learners, seed, rows, Schedule(regimen.rounds, seed=regimen.seed))
