"""The argument of `\\index`, in makeindex's notation."""

import re
from collections.abc import Callable

from termdesk.readers.flow import Flow
from termdesk.readers.latex.tokens import Kind, Token, as_typed

_STRETCH = re.compile(r'"(?P<quoted>.?)|(?P<control>[!@|])|[^"!@|]+', re.DOTALL)


def mark(flow: Flow, tokens: list[Token], text_of: Callable[[list[Token]], str]) -> None:
    levels: list[list[Token]] = [[]]
    page_format: list[Token] = []
    target = levels[0]
    for token in tokens:
        if token.kind is not Kind.TEXT or target is page_format:
            target.append(token)
            continue
        for stretch in _STRETCH.finditer(token.text):
            if target is page_format or not stretch["control"]:
                target.append(token.cut(*stretch.span(stretch.lastgroup or 0)))
            elif stretch[0] == "@":
                target.clear()  # That was the sort key.
            elif stretch[0] == "!":
                levels.append(target := [])
            else:
                target = page_format
    command = as_typed(page_format).partition("{")[0].strip()
    if command.startswith(")"):  # The end of a range that was marked where it began.
        return
    other = text_of(page_format[1:]) if command in ("see", "seealso") else None
    see, see_also = (other, None) if command == "see" else (None, other)
    flow.index([text_of(level) for level in levels], see, see_also)
