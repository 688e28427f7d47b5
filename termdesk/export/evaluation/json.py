"""An evaluation as JSON."""

import json
from dataclasses import asdict

from termdesk.domain.evaluation import Evaluation


def render(result: Evaluation) -> bytes:
    fields = {k: round(v, 3) if isinstance(v, float) else v for k, v in asdict(result).items()}
    return f"{json.dumps(fields, ensure_ascii=False)}\n".encode(errors="replace")
