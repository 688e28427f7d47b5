"""Terms that are capitalised in one place and not in another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from termdesk.checks.rivals import Use, rival_finding
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Context, Term

_ACRONYM_FOLLOWS = re.compile(r" \([A-Z]\w*[A-Z]s?\)")
_SHORTEST = 3  # Letters. Anything shorter is a symbol, whose case is its meaning.
_WORDS = re.compile(r"(?:[A-Za-zÀ-ž\d’'‐‑–-]{2,}(?: |$))+")


def capital_variants(terms: Iterable[Term], documents: Sequence[Document]) -> Iterator[Finding]:
    blocks = (block for document in documents for block in document.blocks)
    headings = "\n".join(block.text for block in blocks if block.kind is BlockKind.HEADING)
    for term in terms:
        if len(term.key) < _SHORTEST or len(set(map(_capitals, term.forms))) == 1:
            continue
        uses = [
            Use(occurrence.text(documents), occurrence)
            for occurrence in term.occurrences()
            if not occurrence.context & Context.TITLED.value
        ]
        # "Court's filing" is not "court filing" with a capital.
        lead = _lead(term.name)
        uses = [use for use in uses if _WORDS.fullmatch(use.text) and _lead(use.text) == lead]
        titles = {text for text in {use.text for use in uses} if _is_title(text, headings)}
        ways = _ways(use for use in uses if not _excused(use, titles, documents))
        if len(ways) > 1:
            severity = Severity.DOUBTFUL if _is_doubtful(term, ways) else Severity.WARNING
            yield rival_finding(Rule.CAPITALS, severity, term, ways.values())


def _capitals(wording: str) -> tuple[bool, str]:
    """Whether it starts with a capital, and the capitals after that."""
    return wording[0].isupper(), "".join(filter(str.isupper, wording[1:]))


def _lead(wording: str) -> list[str]:
    return re.findall(r"\w+", wording.casefold())[:-1]


def _ways(uses: Iterable[Use]) -> dict[tuple[bool, str], list[Use]]:
    ways: dict[tuple[bool, str], list[Use]] = defaultdict(list)
    # A sentence's first letter may stand for either case, so those uses join the others last.
    for use in sorted(uses, key=_opens_sentence):
        way = _capitals(use.text)
        if _opens_sentence(use) and (False, way[1]) in ways:
            if way in ways:
                continue
            way = False, way[1]
        ways[way].append(use)
    return ways


def _opens_sentence(use: Use) -> bool:
    return use.is_(Context.FORCED_CAPITAL) and use.text[0].isupper()


def _is_title(wording: str, headings: str) -> bool:
    return " " in wording and wording[0].isupper() and wording in headings


def _excused(use: Use, titles: set[str], documents: Sequence[Document]) -> bool:
    """A cross-reference to a heading, or the spelling out of an acronym."""
    text = documents[use.occurrence.document].blocks[use.occurrence.block].text
    spelt_out = use.text[0].isupper() and _ACRONYM_FOLLOWS.match(text, use.occurrence.end)
    return bool(spelt_out) or (use.text in titles and not use.is_(Context.AFTER_DETERMINER))


def _is_doubtful(term: Term, ways: dict[tuple[bool, str], list[Use]]) -> bool:
    """Capitals can mark another meaning (Earth, earth), emphasis, or a label run into the text."""
    if term.everyday:
        return not any(inner and not uses[0].text.isupper() for (_, inner), uses in ways.items())
    # One stray use in title case, with no article, is most often the title of a link or a table.
    _, *others = sorted(ways, key=lambda way: (len(way[1]), way[0]))
    stray, *more = (use for way in others for use in ways[way])
    in_title_case = stray.text[0].isupper() and not re.search(r"\w[A-Z]", stray.text)
    return not more and in_title_case and not stray.is_(Context.AFTER_DETERMINER)
