"""A person ranks samples of several term lists, without knowing which is which."""

import random
from collections.abc import Callable, Mapping, Sequence

from termdesk.domain.errors import UserError

POINTS = (5, 3, 1)
TERMS_SHOWN = 5

# Given the samples, returns their numbers with the best first, or None to stop.
Judge = Callable[[list[list[str]]], Sequence[int] | None]


def rank(lists: Mapping[str, Sequence[str]], rounds: int, judge: Judge) -> dict[str, int]:
    """The points of each list. No term of a list is shown twice, so a short one ends it early."""
    rng = random.Random(repr(sorted(lists.items())))
    left = {name: rng.sample(terms, len(terms)) for name, terms in sorted(lists.items())}
    for name, terms in left.items():
        if len(terms) < TERMS_SHOWN:
            raise UserError(f"A round shows {TERMS_SHOWN} terms, and {name} has {len(terms)}.")
    points = dict.fromkeys(left, 0)
    for _ in range(min(rounds, *(len(terms) // TERMS_SHOWN for terms in left.values()))):
        names = rng.sample(list(left), len(left))
        order = judge([[left[name].pop() for _ in range(TERMS_SHOWN)] for name in names])
        if order is None:
            break
        for number, earned in zip(order, POINTS, strict=False):
            points[names[number]] += earned
    return dict(sorted(points.items(), key=lambda item: -item[1]))
