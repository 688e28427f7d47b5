"""What a writer's taste may turn on: how a term is scored, worded and placed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from termdesk.app.learning.odds import Numbers, Rows, log_odds
from termdesk.app.steps import Steps, batches, mapped
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Context, Purpose, Term, Trait
from termdesk.language.wording import singular

Column = tuple[str, NDArray[np.float64 | np.bool_]]
_TERMS_A_STEP = 250
_HOPELESS = -6  # Log odds. Lower scores differ only by chance.
_KINDS = list(BlockKind)
_CONTEXTS = {
    "inside a longer term": Context.NESTED,
    "before a noun": Context.BEFORE_NOUN,
    "plural": Context.PLURAL,
    "starts with an adjective": Context.STARTS_WITH_ADJECTIVE,
    "after a determiner": Context.AFTER_DETERMINER,
    "quoted": Context.QUOTED,
    "in a name": Context.IN_NAME,
}
_WORDING: dict[str, Callable[[Term], bool]] = {
    "one word": lambda term: " " not in term.headword,
    "three words or more": lambda term: term.headword.count(" ") > 1,
    "capitalised": lambda term: term.headword[:1].isupper(),
    "in capitals": lambda term: term.headword.isupper(),
    "hyphenated": lambda term: "-" in term.headword,
    "with a digit": lambda term: any(map(str.isdigit, term.headword)),
    "with of": lambda term: " of " in term.headword,
    "with and": lambda term: " and " in term.headword,
    "starts with -ing": lambda term: term.headword.partition(" ")[0].endswith("ing"),
    "ends as an adjective": lambda term: term.headword.endswith(("ed", "al", "ic", "ous", "ive")),
    "ends as a process": lambda term: term.headword.endswith(("ion", "ing", "sis", "ment")),
    "everyday": lambda term: term.everyday,
    "defined": lambda term: term.definition is not None,
    "has another name": lambda term: bool(term.aliases),
    "for the index alone": lambda term: len(term.scores) == 1,
}


@dataclass(frozen=True)
class Features:
    """A row for each term that one list could take. A doubtful term is 0 on average."""

    terms: Rows  # Positions among those that were described.
    odds: Numbers  # The term model's, as logarithms.
    names: Sequence[str]
    table: NDArray[np.float32]  # The last column is all ones: the writer's readiness to accept.
    last_words: Rows  # Numbered.


def describe(
    terms: Sequence[Term], documents: Sequence[Document]
) -> Steps[dict[Purpose, Features]]:
    """Every term must have a score and a use. A list that could take none is left out."""
    blocks = [block for document in documents for block in document.blocks]
    facts = yield from mapped(lambda b: (_KINDS.index(b.kind), b.level, len(b.text)), blocks)
    shapes, starts = np.array(facts), np.cumsum([0, *(len(d.blocks) for d in documents)])
    parts, names = [], []
    for batch in batches(terms, _TERMS_A_STEP):
        names, columns = map(
            list, zip(*_wording(batch), *_places(batch, shapes, starts), strict=True)
        )
        parts.append(np.array(columns, np.float32).T)
        yield
    shared, numbers, found = np.vstack(parts), dict[str, int](), {}
    words = yield from mapped(lambda t: numbers.setdefault(_last_word(t), len(numbers)), terms)
    scores = {}
    for purpose in Purpose:
        scores[purpose] = np.array((yield from mapped(partial(_score, purpose), terms)))
    for purpose, own in scores.items():
        if len(rows := np.flatnonzero(~np.isnan(own))):
            opinions = dict(_opinions({p: given[rows] for p, given in scores.items()}, purpose))
            table = np.ones((len(rows), len(names) + len(opinions) + 1), np.float32)
            yield
            table[:, : len(names)] = shared[rows]
            table[:, len(names) : -1] = np.column_stack([*opinions.values()])
            yield
            doubt = (own[rows] * (1 - own[rows]) + 1e-6).astype(np.float32)
            table[:, :-1] -= (doubt @ table / doubt.sum())[:-1]
            every = [*names, *opinions, "readiness"]
            found[purpose] = Features(
                rows, log_odds(own[rows]), every, table, np.array(words)[rows]
            )
            yield
    return found


def _score(purpose: Purpose, term: Term) -> float:
    return term.scores.get(purpose, np.nan)


def _last_word(term: Term) -> str:
    return singular(term.headword.rpartition(" ")[2].lower())


def _opinions(scores: Mapping[Purpose, Numbers], purpose: Purpose) -> Iterator[Column]:
    own = log_odds(scores[purpose]).clip(_HOPELESS)
    yield "score", own / 2
    for other, given in scores.items():
        if other is not purpose:
            yield f"{other} score", np.nan_to_num(log_odds(given).clip(_HOPELESS) - own) / 3


def _wording(terms: Sequence[Term]) -> Iterator[Column]:
    for name, test in _WORDING.items():
        yield name, np.array(list(map(test, terms)))
    for trait in Trait:
        yield trait.name.lower().replace("_", " "), np.array([trait in t.traits for t in terms])


def _places(terms: Sequence[Term], shapes: Rows, starts: Rows) -> Iterator[Column]:
    """`shapes` has each block's kind, level and length, and `starts` each document's first."""
    uses = np.frombuffer(b"".join(term.packed_occurrences for term in terms), "<i4").reshape(-1, 5)
    counts = np.array([len(term.packed_occurrences) // uses.strides[0] for term in terms])
    first = np.cumsum(counts) - counts
    document, block, start, end, context = uses.T
    block = starts[document] + block
    kind, level, length = shapes[block].T
    heading, item = (kind == _KINDS.index(k) for k in (BlockKind.HEADING, BlockKind.LIST_ITEM))
    whole = heading & (end == length) & (end - start > 0.6 * length)
    after_heading = shapes[block - 1, 0] == _KINDS.index(BlockKind.HEADING)

    def total(among: NDArray[np.bool_]) -> Numbers:
        return np.add.reduceat(among, first, dtype=float)

    yield "uses", np.log(counts) / 2
    yield "used once", counts == 1
    yield "spread", (block[first + counts - 1] - block[first]) / len(shapes)
    yield "first use", block[first] / len(shapes)
    for name, flag in _CONTEXTS.items():
        yield name, total(context & flag.value > 0) / counts
    for wanted in (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.CELL, BlockKind.CAPTION):
        yield f"share in a {wanted}", total(kind == _KINDS.index(wanted)) / counts
    yield "is a heading", total(whole) > 0
    yield "is a main heading", total(whole & (level <= 2)) > 0
    yield "is a minor heading", total(whole & (level > 3)) > 0
    yield "is several headings", total(whole) > 1
    yield "opens a paragraph", total(~heading & (start <= len("The "))) > 0
    yield "opens a list item", total(item & (start == 0)) > 0
    yield "follows a heading", total(~heading & after_heading) > 0
