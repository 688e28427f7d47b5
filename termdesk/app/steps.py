"""Long work that can pause, so that the window may repaint between its steps."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeVar

Result = TypeVar("Result")
Item = TypeVar("Item")
Steps = Generator[None, None, Result]  # Each step takes a few milliseconds at most.


def finish(steps: Steps[Result]) -> Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def mapped(function: Callable[[Item], Result], items: Sequence[Item]) -> Steps[list[Result]]:
    results: list[Result] = []
    for batch in batches(items, 250):
        results += map(function, batch)
        yield
    return results
