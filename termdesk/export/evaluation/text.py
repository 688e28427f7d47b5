"""An evaluation for a terminal."""

from dataclasses import asdict

from termdesk.domain.evaluation import Evaluation
from termdesk.export.plain import text_lines

_EXAMPLES = 30


def render(result: Evaluation) -> bytes:
    lines = []
    for name, value in asdict(result).items():
        if isinstance(value, list):
            value = (
                f"{len(value)}: " + "; ".join(value[:_EXAMPLES]) + "…" * (len(value) > _EXAMPLES)
            )
        else:
            value = f"{value:.3f}"
        lines.append(f"{name.replace('_', ' ').capitalize():19}{value}")
    return text_lines(lines)
