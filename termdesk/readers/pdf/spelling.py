"""Restores the letters that a PDF draws in pieces or under the wrong code."""

import re
import unicodedata
from collections.abc import Iterator

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
# Where TeX's two font encodings keep them, which shows if a font names no glyphs.
_LIGATURES = dict(
    zip(
        "\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f",
        ("ff", "fi", "ffi", "ffl", "ff", "fi", "fl", "ffi", "ffl"),
        strict=True,
    )
)
_ODD = re.compile(
    r"(?P<pair>[\ud800-\udbff][\udc00-\udfff])"
    r"|(?P<accent>(?:[´ˆ˜¯˘˙¨˚˝ˇ¸]|(?<=[a-z])`(?=[aeou]))[A-Za-zı])"
    r"|(?P<ligature>[\x0b\x0c\x0e\x0f\x1b-\x1f](?=[a-z])|(?<=[a-z])[\x0b\x1b])"
    r"|(?P<hyphen>[‐‑])|(?P<quote>‘‘|’’)|(?P<leader>\.(?: ?\.){4,})|(?P<dots>\. \. \.)"
)
_MAYBE_ODD = re.compile(r"[\ud800-\udbff`´ˆ˜¯˘˙¨˚˝ˇ¸\x0b-\x1f‐‑]|‘‘|’’|\. ?\. ?\.")


def respell(text: str, is_code: bool) -> Iterator[tuple[str, int, int]]:
    """Stretches of `text` as they should read, each with its start and end in `text`."""
    done = 0
    for match in _ODD.finditer(text) if _MAYBE_ODD.search(text) else ():
        if is_code and match.lastgroup != "pair":
            continue
        yield text[done : match.start()], done, match.start()
        yield _restored(match), *match.span()
        done = match.end()
    yield text[done:], done, len(text)


def plain(text: str) -> str:
    """For comparing spellings only, as offsets are lost."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFKC", _ODD.sub(_restored, text))


def _restored(match: re.Match[str]) -> str:
    text = match[0]
    if match.lastgroup == "pair":
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    if match.lastgroup == "accent":
        letter = unicodedata.normalize("NFC", text[1].replace("ı", "i") + _ACCENTS[text[0]])
        return letter if len(letter) == 1 else text
    if match.lastgroup in ("leader", "dots"):
        return " " if match.lastgroup == "leader" else "…"
    if match.lastgroup == "quote":
        return "“" if text == "‘‘" else "”"
    return _LIGATURES.get(text, "-")
