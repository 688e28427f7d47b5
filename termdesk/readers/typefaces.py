"""Knows a fixed-width typeface by its name, in any format."""

import re
from functools import lru_cache

_MONOSPACE = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|lettergothic|code(?!c)|cascadia"
    r"|ocr-?[ab]|prestige"
)


@lru_cache(maxsize=256)
def is_monospace(font: str) -> bool | None:
    """None where no font is named, so that an inherited one holds."""
    return bool(_MONOSPACE.search(font.lower().replace(" ", ""))) if font else None
