from collections.abc import Sequence
from pathlib import Path

from termdesk.domain.termbase import Concept


def read_termbases(paths: Sequence[Path]) -> list[Concept]:
    return []
