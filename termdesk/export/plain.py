"""Plain text and JSON."""

import json
from collections.abc import Iterable, Sequence


def json_rows(name: str, rows: Sequence[object]) -> bytes:
    """One item a line, which is quick to write and easy to compare."""
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"{name}": [\n{lines}\n]}}\n'.encode(errors="replace")


def text_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
