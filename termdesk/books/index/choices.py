"""What the writer's decisions make of each filing: its headings and its passages."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rapidfuzz import fuzz

from termdesk.books.index.draft import Draft, Drafter
from termdesk.books.index.filing import Filing, Posting
from termdesk.books.index.headings import Heading, folded, parsed, tidy
from termdesk.books.index.passages import LIKELY, Passage
from termdesk.domain.decision import Decision, Verdict
from termdesk.domain.term import Purpose
from termdesk.language.wording import term_key

_SAME_SPELLING = 80  # Out of 100. Nobody needs a "see" from a typing slip.
_NEAR = 1500  # Characters by which a dropped passage may have shifted in new proofs.


def is_removed(decision: Decision | None) -> bool:
    return decision is not None and decision.removes_from(Purpose.INDEX)


def _is_edited(decision: Decision) -> bool:
    return bool(decision.index_heading or decision.index_also_under or decision.index_added)


class Choices:
    def __init__(self, drafter: Drafter, draft: Draft, decisions: Mapping[str, Decision]) -> None:
        self._drafter, self._draft = drafter, draft
        self.decisions = dict(decisions)
        for key, decision in decisions.items():
            # Edits made under one wording hold when new proofs favour a near-duplicate.
            if key in draft.owners and (_is_edited(decision) or decision.index_dropped):
                own = self.decisions.get(draft.owners[key])
                if not (own and (_is_edited(own) or own.index_dropped or is_removed(own))):
                    self.decisions[draft.owners[key]] = decision
        self.filings = dict(draft.filings)
        self._successors: dict[str, str] = {}
        self._add(self._wanted(decisions.values()))
        names = {d: _last_name(d, decisions) for d in decisions.values() if d.preferred}
        self._add({term_key(name): name for d, name in names.items() if d.key in self.filings})
        for decision, name in names.items():
            self._give_up(decision, name)

    def owner(self, key: str) -> str:
        """The key of the filing that holds this term."""
        return self._draft.owners.get(key, key)

    def headings(self, filing: Filing) -> list[Heading]:
        """A drafted subentry follows its head, wherever the writer has put that."""
        if is_removed(decision := self.decisions.get(filing.key)):
            return []
        if decision and (own := parsed(decision.index_heading or "")):
            found = [own]
        else:
            found = [heading for p in filing.postings if (heading := self._followed(p))]
        also = map(parsed, decision.index_also_under) if decision else ()
        return list(dict.fromkeys([*found, *filter(None, also)]))

    def passages(self, filing: Filing) -> list[Passage]:
        found = list(filing.passages)
        if (decision := self.decisions.get(filing.key)) is None:
            return found
        find = self._drafter.quotes.find
        if decision.index_added and filing.key not in self._draft.filings:
            found = [passage for passage in found if passage.chance >= LIKELY]
        dropped = [self._passage_at(x[0], found) for q in decision.index_dropped if (x := find(q))]
        added = (Passage(x, x, quote=q) for q in decision.index_added if (x := find(q)))
        return [*(passage for passage in found if passage not in dropped), *added]

    def _passage_at(self, offset: int, passages: Iterable[Passage]) -> Passage | None:
        book = self._drafter.book

        def holds(passage: Passage) -> bool:
            beside = book.section_at(offset) == book.section_at(passage.anchor[0])
            return passage.anchor[0] - _NEAR * beside <= offset <= passage.last[1] + _NEAR * beside

        return min(filter(holds, passages), key=lambda p: abs(p.anchor[0] - offset), default=None)

    def _followed(self, posting: Posting) -> Heading:
        if posting.under is None or posting.under not in self.decisions:
            return posting.heading
        head = self.filings[self._successors.get(posting.under, posting.under)]
        if is_removed(decision := self.decisions.get(head.key)):
            return ()
        above = parsed((decision and decision.index_heading) or "") or head.postings[0].heading
        return tidy([*above, *posting.heading[1:]])

    def _wanted(self, decisions: Iterable[Decision]) -> dict[str, str]:
        """The keys that the writer has asked for, with their wordings."""
        terms = self._drafter.topics.terms
        return {
            d.key: d.wording
            for d in decisions
            if _is_edited(d) or (d.verdict is Verdict.ACCEPTED and d.key in terms)
        }

    def _add(self, wordings: Mapping[str, str]) -> None:
        new = {k: w for k, w in wordings.items() if self.owner(k) not in self.filings}
        self.filings |= {filing.key: filing for filing in self._drafter.others(new)}

    def _give_up(self, decision: Decision, preferred: str) -> None:
        """A name that is no longer to be used hands its places to the preferred one."""
        old, new = self.filings.get(decision.key), self.filings.get(self.owner(term_key(preferred)))
        if new is None:
            return
        if new is old:
            if term_key(preferred) == old.key:
                self.filings[old.key] = _respelt(old, preferred)
            return
        if old and not new.passages and old.key in new.related:  # The draft had it the other way.
            new = replace(new, related=())
        bold = any(passage.defining for passage in new.passages)
        moved = (
            p._replace(defining=p.defining and not bold) for p in (old.passages if old else ())
        )
        self.filings[new.key] = replace(new, passages=(*new.passages, *moved))
        self._successors[decision.key] = new.key
        is_spelling = fuzz.ratio(decision.key, new.key) >= _SAME_SPELLING
        postings = () if is_spelling else (Posting((decision.wording,)),)
        self.filings[decision.key] = Filing(
            decision.key, decision.wording, postings, (), (new.key,)
        )


def _last_name(decision: Decision, decisions: Mapping[str, Decision]) -> str:
    """A preferred name may itself have been given up."""
    name, seen = decision.preferred or "", {decision.key}
    while (key := term_key(name)) not in seen and (later := decisions.get(key)) and later.preferred:
        name = later.preferred
        seen.add(key)
    return decision.wording if term_key(name) == decision.key and len(seen) > 1 else name


def _respelt(filing: Filing, spelling: str) -> Filing:
    direct = (p for p in filing.postings if folded(p.heading) == (filing.key,))
    changed = {posting: Posting((spelling,)) for posting in direct}
    return replace(filing, postings=tuple(changed.get(p, p) for p in filing.postings))
