"""What XML forbids."""

import re

_FORBIDDEN_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    return _FORBIDDEN_IN_XML.sub("", text)
