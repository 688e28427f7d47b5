"""What a font says about the words set in it."""

import re
from collections import Counter
from functools import lru_cache

from termdesk.domain.document import Style
from termdesk.readers.pdf.layout import Sheet
from termdesk.readers.typefaces import is_monospace

_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1, 1 << 6, 1 << 18
_TEX = r"^(?:cm|ec|sf|tc)"
_MATHS_NAME = re.compile(
    r"^(?:cm(?:mi|b?sy|ex)|ms[ab]m|eu[fsr][mb]|rsfs|r?[tp]x(?:mi|sy|ex)|mt(?:mi|sy|ex|-?extra)"
    r"|symbol(?:mt)?$|stmary|wasy)|math"
)
_TEX_CODE_NAME = re.compile(rf"{_TEX}(?:sl|i|v)?tt|^(?:ec|sf)(?:st|it)\d|^(?:tx|t1x)b?tt|monl")
_BOLD_NAME = re.compile(
    rf"{_TEX}(?:b|ssbx|sx|ssdc|rb|xc)|bold|black|heavy|demi|semib|-medi(?:ital)?$|[-,]bd|lt-?bd"
    r"|^lin(?:libertine|biolinum)[to]?[bz]"
)
_ITALIC_NAME = re.compile(rf"{_TEX}(?:ti|sl|bxti|bxsl|ssi|bi\d|si\d)|ital|obli|slant|-\w*it$")
_PLAIN_NAME = re.compile(r"regu|roman|book|light|medium")
_COMMON_WORD = re.compile(r" (?:the|of|and|to|is) ")


@lru_cache(maxsize=1024)
def font_styles(name: str, flags: int, weight: int) -> tuple[Style, ...]:
    """Names come first, as producers leave the flags unset and PDFium guesses the weight."""
    name = name.rpartition("+")[2].lower().replace(" ", "")
    if _MATHS_NAME.search(name):
        return (Style.MATHS,)
    if is_monospace(name) or _TEX_CODE_NAME.search(name) or flags & _FIXED_PITCH:
        return (Style.CODE,)
    heavy = weight >= 600 and not _PLAIN_NAME.search(name)
    bold = bool(_BOLD_NAME.search(name) or flags & _FORCE_BOLD or heavy)
    italic = bool(_ITALIC_NAME.search(name) or flags & _ITALIC)
    return (Style.BOLD,) * bold + (Style.ITALIC,) * italic


def clear_body_styles(sheets: list[Sheet]) -> None:
    """A typescript is not code, and a style that nearly all the prose has is not emphasis."""
    lines = [line for sheet in sheets for line in (*sheet.lines, *sheet.sideways)]
    prose: Counter[tuple[Style, ...]] = Counter()
    for line in lines:
        for run in line.runs:
            prose[run.styles] += len(_COMMON_WORD.findall(run.text))
    plain = {
        style
        for style in Style
        if sum(n for styles, n in prose.items() if style in styles) > max(5, 0.8 * prose.total())
    }
    if lines and all(line.code for line in lines):
        plain.add(Style.CODE)
    if not plain:
        return
    for line in lines:
        line.runs = [
            run._replace(styles=tuple(style for style in run.styles if style not in plain))
            for run in line.runs
        ]
        line.measure()
