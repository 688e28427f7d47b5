"""An evaluation for a terminal."""

from dataclasses import asdict

from termdesk.domain.evaluation import Evaluation
from termdesk.export.plain import text_lines

_EXAMPLES = 30


def render(result: Evaluation) -> bytes:
    fields = asdict(result)
    for name, value in (fields.pop("reviewed") or {}).items():
        fields[name if name == "accepted" else f"reviewed {name}"] = value
    return text_lines(
        f"{name.replace('_', ' ').capitalize():19}{_shown(value)}"
        for name, value in fields.items()
        if value is not None
    )


def _shown(value: float | list[str] | dict[str, int]) -> str:
    if isinstance(value, list):
        return f"{len(value)}: " + "; ".join(value[:_EXAMPLES]) + "…" * (len(value) > _EXAMPLES)
    if isinstance(value, dict):
        return "; ".join(f"{name} {points}" for name, points in value.items())
    return f"{value:.3f}"
