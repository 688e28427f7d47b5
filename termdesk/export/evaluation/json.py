"""An evaluation as JSON."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from termdesk.domain.evaluation import Evaluation


def render(result: Evaluation) -> bytes:
    fields = asdict(result, dict_factory=_rounded)
    return f"{json.dumps(fields, ensure_ascii=False)}\n".encode(errors="replace")


def _rounded(fields: Iterable[tuple[str, object]]) -> dict[str, object]:
    return {k: round(v, 3) if isinstance(v, float) else v for k, v in fields if v is not None}
