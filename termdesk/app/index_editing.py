"""What a writer can do to an index. Each function returns the edits to save, and changes nothing.

An entry is named by its path, such as ("valves", "relief"). What the writer types is text, in which
"valves: relief" makes a subentry.
"""

from typing import NamedTuple

from termdesk.books.index.changes import Changes, joined
from termdesk.books.index.filing import Filing
from termdesk.books.index.headings import (
    DEEPEST,
    Heading,
    fold,
    folded,
    is_under,
    parsed,
    shown,
    tidy,
    written,
)
from termdesk.books.index.passages import Extent
from termdesk.books.index.revision import Node, Origin, Revision
from termdesk.domain.decision import Edit
from termdesk.domain.errors import UserError
from termdesk.domain.index import Locator
from termdesk.domain.term import Occurrence

_LONGEST_HEADING = 200  # Characters.
_CONTEXT = 300
_LONGEST_EXCERPT = 1500


class Excerpt(NamedTuple):
    """Plain text, with a line for each paragraph and "…" where it is cut."""

    before: str
    words: str
    after: str


def rename(revision: Revision, entry: Heading, wording: str) -> list[Edit]:
    """Its subentries go with it. Taking the name of a neighbour merges the two."""
    new = (*entry[:-1], *_typed(wording))
    if (taken := revision.find(new)) and taken.heading != entry:
        return merge(revision, entry, taken.heading)
    return _moved(revision, entry, new).edits()


def nest(revision: Revision, entry: Heading, under: Heading, wording: str = "") -> list[Edit]:
    """ "Relief valves" under "valves" becomes "relief". Under (), it becomes a main entry."""
    if under and is_under(_node(revision, under).heading, entry):
        raise UserError("An entry cannot go under itself.")
    new = (*under, *(_typed(wording) if wording else [_subheading(entry, under)]))
    taken = revision.find(new)
    return _moved(revision, entry, taken.heading if taken else new).edits()


def merge(revision: Revision, entry: Heading, into: Heading, see: bool = False) -> list[Edit]:
    """With `see`, the old heading stays as a cross-reference."""
    if is_under(_node(revision, into).heading, entry):
        raise UserError("An entry cannot be merged into itself or one of its subentries.")
    changes = _moved(revision, entry, into)
    if see:
        changes.set(changes.entry(entry), index_see=(written(into),))
    return changes.edits()


def remove(revision: Revision, entry: Heading) -> list[Edit]:
    """With its subentries. What is double-posted stays under its other headings."""
    _node(revision, entry)
    changes = Changes(revision)
    changes.move(lambda heading: () if is_under(heading, entry) else heading)
    return changes.edits()


def double_post(revision: Revision, entry: Heading, heading: str) -> list[Edit]:
    """The same locators under a second heading. A locator dropped from one leaves both."""
    node, new, changes = _node(revision, entry), _typed(heading), Changes(revision)
    if not node.located:
        raise UserError(f"“{shown(entry)}” has no locators of its own to post elsewhere.")
    _check_depth(len(new))
    for filing, passages in node.filings.items():
        if passages:
            changes.file(filing, [*revision.filed[filing.key], new])
    return changes.edits()


def sort_as(revision: Revision, entry: Heading, key: str) -> list[Edit]:
    """An empty key restores the usual order."""
    changes = Changes(revision)
    changes.set(changes.entry(_node(revision, entry).heading), index_sort_as=" ".join(key.split()))
    return changes.edits()


def add_reference(revision: Revision, source: Heading | str, target: Heading) -> list[Edit]:
    """From an entry, which gets a "see also", or from newly typed words, which get a "see"."""
    heading = _typed(source) if isinstance(source, str) else _node(revision, source).heading
    _check_depth(len(heading))
    heading = found.heading if (found := revision.find(heading)) else heading
    if _node(revision, target).heading == heading:
        raise UserError("An entry cannot refer to itself.")
    changes = Changes(revision)
    decision = changes.entry(heading)
    changes.set(
        decision,
        index_see=joined(decision.index_see, [written(target)]),
        index_not_see=_without(decision.index_not_see, target),
    )
    return changes.edits()


def remove_reference(revision: Revision, entry: Heading, target: str) -> list[Edit]:
    """`target` is as the entry gives it in `see` or `see_also`."""
    node, changes = _node(revision, entry), Changes(revision)
    for heading, origin in node.references.items():
        if shown(heading) == target:
            decision = changes.entry(entry)
            unwanted = [] if origin is Origin.WRITER else [written(heading)]
            changes.set(
                decision,
                index_see=_without(decision.index_see, heading),
                index_not_see=joined(decision.index_not_see, unwanted),
            )
    return changes.edits()


def add_entry(revision: Revision, selection: Occurrence, heading: str = "") -> list[Edit]:
    """An entry for the selected words, pointing to them and to wherever they are discussed.

    Under a `heading` in other words, it points to the selection alone.
    """
    extent = _selected(revision, selection)
    key, wording = revision.drafter.topics.named_by(extent)
    new = _typed(heading) if heading else _typed(written((wording,)))
    _check_depth(len(new))
    if node := revision.find(new):
        return add_locator(revision, node.heading, selection)
    if not heading and (filed := revision.filed.get(revision.choices.owner(key))):
        return add_locator(revision, filed[0], selection)
    changes = Changes(revision)
    is_own = folded(new) == (fold(wording),) and not revision.filed.get(key)
    filing = revision.choices.filings.get(key) or Filing(key, wording, ())
    if not is_own or revision.choices.owner(key) != key:
        filing = _new_filing(revision, new)
    changes.file(filing, [new])
    _point(changes, filing, revision.drafter.quotes.quote(extent))
    return changes.edits()


def add_locator(revision: Revision, entry: Heading, selection: Occurrence) -> list[Edit]:
    node, changes = _node(revision, entry), Changes(revision)
    filing = next((filing for filing, passages in node.filings.items() if passages), None)
    if filing is None:
        changes.file(filing := _new_filing(revision, entry), [entry])
    _point(changes, filing, revision.drafter.quotes.quote(_selected(revision, selection)))
    return changes.edits()


def drop_locator(revision: Revision, entry: Heading, locator: Locator) -> list[Edit]:
    """An entry that is left with nothing goes too."""
    node, changes = _node(revision, entry), Changes(revision)
    dropped = {p[:2] for found in node.located if found.locator == locator for p in found.passages}
    for filing, passages in node.filings.items():
        own = [passage for passage in passages if passage[:2] in dropped]
        added = {passage.quote for passage in own}
        quotes = (revision.drafter.quotes.quote(p.anchor) for p in own if not p.quote)
        decision = changes.decision(filing)
        changes.set(
            decision,
            index_added=tuple(quote for quote in decision.index_added if quote not in added),
            index_dropped=joined(decision.index_dropped, quotes),
        )
    return changes.edits()


def forget_lost_locators(revision: Revision, entry: Heading) -> list[Edit]:
    """Settles the warning that words which the writer pointed to have left the text."""
    changes = Changes(revision)
    for filing in _node(revision, entry).filings:
        decision = changes.decision(filing)
        kept = tuple(filter(revision.drafter.quotes.find, decision.index_added))
        changes.set(decision, index_added=kept)
    return changes.edits()


def passage(revision: Revision, locator: Locator) -> Excerpt:
    """The words that a locator points to, and the start of their discussion."""
    book = revision.drafter.book
    if locator.anchor is None:
        return Excerpt("", "", "")
    start, end = book.extent(locator.anchor)
    last = book.line_of(locator.last_anchor or locator.anchor)
    before = book.before(start, _CONTEXT + 1)
    after = book.text[end : min(book.end_of(last), end + _LONGEST_EXCERPT + 1)]
    if len(before) > _CONTEXT:
        before = "…" + before.partition(" ")[2]
    if len(after) > _LONGEST_EXCERPT:
        after = after.rpartition(" ")[0] + "…"
    return Excerpt(before, book.text[start:end], after)


def _node(revision: Revision, entry: Heading) -> Node:
    if entry not in revision.nodes:
        raise UserError(f"“{shown(entry)}” is no longer in the index.")
    return revision.nodes[entry]


def _typed(text: str) -> Heading:
    if len(text) > _LONGEST_HEADING:
        raise UserError(f"A heading can have {_LONGEST_HEADING} characters at most.")
    if not (heading := parsed(text)):
        raise UserError("A heading cannot be empty.")
    return heading


def _check_depth(levels: int) -> None:
    if levels > DEEPEST:
        raise UserError(f"An index has {DEEPEST} levels at most.")


def _moved(revision: Revision, entry: Heading, new: Heading) -> Changes:
    _node(revision, entry)
    deepest = max(len(heading) for heading in revision.nodes if is_under(heading, entry))
    _check_depth(deepest - len(entry) + len(new))
    changes = Changes(revision)
    changes.move(lambda old: tidy([*new, *old[len(entry) :]]) if is_under(old, entry) else old)
    return changes


def _subheading(entry: Heading, under: Heading) -> str:
    """Without the words that its new head already says."""
    given = entry[-1].split(" ")
    for cut in range(1, len(given)) if under else ():
        front, back = " ".join(given[:cut]), " ".join(given[cut:])
        if fold(back) == fold(under[-1]):
            return front
        if fold(front.rstrip(",")) == fold(under[-1]) and not back.startswith("("):
            return back
    return entry[-1] if under or len(entry) == 1 else ", ".join(entry)


def _without(texts: tuple[str, ...], heading: Heading) -> tuple[str, ...]:
    return tuple(text for text in texts if folded(parsed(text)) != folded(heading))


def _selected(revision: Revision, selection: Occurrence) -> Extent:
    book = revision.drafter.book
    start, end = book.extent(selection)
    text = book.text[start : min(end, book.end_of(book.line_of(selection)))]
    if not (words := text.strip(" ,;") or text.strip()):
        raise UserError("Select some words first.")
    return start + text.index(words), start + text.index(words) + len(words)


def _new_filing(revision: Revision, heading: Heading) -> Filing:
    """One that has only the places that the writer gives it."""
    name = f"added: {written(heading)}"
    while name in revision.choices.decisions:
        name += "+"
    return Filing(name, name, ())


def _point(changes: Changes, filing: Filing, quote: str) -> None:
    decision = changes.decision(filing)
    changes.set(decision, index_added=joined(decision.index_added, [quote]))
