"""Writes new words so that a source's markup reads them as words, and no more ornately."""

import re
from collections.abc import Callable

from termdesk.export.fixes.source import Markup, Source, UnfixableError

_EDGE_UNDERSCORE = r"(?<![^\W_])_|_(?![^\W_])"
_ENTITY = r"&(?=#?\w+;)"
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_ASCIIDOC = {"+": "{plus}", "|": "{vbar}", "*": "{asterisk}", "^": "{caret}", "~": "{tilde}"}
_ASCIIDOC |= {"[": "{startsb}", "]": "{endsb}", "`": "{backtick}", "&": "{amp}", "<": "{lt}"}
_XML = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def _numbered(character: str) -> str:
    return f"&#{ord(character)};"


_ESCAPES: dict[Markup, tuple[str, Callable[[str], str]]] = {
    Markup.MARKDOWN: (
        rf"[\\`*\[\]<|~${{}}]|{_EDGE_UNDERSCORE}|{_ENTITY}",
        lambda found: _XML.get(found, f"\\{found}"),
    ),
    Markup.RST: (r"[\\`*|]|_(?![^\W_])", lambda found: f"\\{found}"),
    Markup.ASCIIDOC: (
        rf"[+|*^~\[\]`{{]|<(?=<)|(?<!\w)#|{_EDGE_UNDERSCORE}|{_ENTITY}",
        lambda found: _ASCIIDOC.get(found, _numbered(found)),
    ),
    Markup.LATEX: (r"[\\~^<>|&%$#_{}]", lambda found: _LATEX.get(found, f"\\{found}")),
    Markup.XML: (r'[&<>"]', _XML.__getitem__),
}
_HAVE_NUMBERED_CHARACTERS = (Markup.MARKDOWN, Markup.ASCIIDOC, Markup.XML)
_REACH = 10_000  # Characters searched for the start of a tag or a CDATA section.


def escaped(words: str, source: Source, position: int) -> str:
    if source.markup is Markup.XML and re.search(r"[&<>']|\"", words):
        lead = source.text[max(position - _REACH, 0) : position]
        if lead.rfind("<![CDATA[") > lead.rfind("]]>"):
            return words
        if lead.rfind("<") > lead.rfind(">") and "'" in words:  # In an attribute.
            return "&#39;".join(escaped(part, source, position) for part in words.split("'"))
    if source.markup in _ESCAPES:
        special, escape = _ESCAPES[source.markup]
        words = re.sub(special, lambda found: escape(found[0]), words)
    return re.sub(r"[^\x00-\x7f]", lambda found: _encodable(found[0], source), words)


def _encodable(character: str, source: Source) -> str:
    if source.markup is Markup.XML and source.text.isascii():  # It may declare any encoding.
        return _numbered(character)
    try:
        source.encoded(character)
    except UnicodeEncodeError:
        if source.markup in _HAVE_NUMBERED_CHARACTERS:
            return _numbered(character)
        raise UnfixableError(
            f"the file's encoding has no “{character}”; save it as UTF-8"
        ) from None
    return character
