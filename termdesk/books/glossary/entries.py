"""Makes the entries from a draft and the writer's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from termdesk.books.glossary.authors import AuthorsEntry
from termdesk.books.glossary.draft import Draft
from termdesk.books.glossary.lookup import Lookup
from termdesk.books.glossary.remarks import is_everyday
from termdesk.books.sorting import letter
from termdesk.domain.decision import Decision
from termdesk.domain.glossary import (
    Chapter,
    Comparison,
    Definition,
    Glossary,
    GlossaryEntry,
    Origin,
)
from termdesk.domain.term import Occurrence, Purpose
from termdesk.language.wording import term_key


class Edition:
    """A draft as the writer's decisions leave it."""

    def __init__(self, draft: Draft, decisions: Mapping[str, Decision]) -> None:
        self._draft, self._decisions = draft, decisions
        self._moved: dict[str, str] = {}  # To the key of the name that the writer prefers.
        self._names: dict[str, str] = {}  # As the writer spells them.
        for key, decision in decisions.items():
            target = decision.merged_into or term_key(decision.preferred or "")
            if decision.preferred and not decision.merged_into and target:
                self._names[target] = decision.preferred
            if target and draft.main(target) != draft.main(key):
                self._moved[draft.main(key)] = draft.main(target)
        self._members: dict[str, list[str]] = defaultdict(list)  # The keys that were decided on.
        for key in decisions:
            self._members[self.main(key)].append(key)

    def main(self, key: str) -> str:
        """The key of the entry that covers a term."""
        chain = [self._draft.main(key)]
        while (onward := self._moved.get(chain[-1])) and onward not in chain:
            chain.append(onward)
        return min(chain[chain.index(onward) :]) if onward else chain[-1]

    def definition(self, key: str) -> Definition | None:
        keys = self._keys(key)
        for decided in (keys[0], *self._members.get(keys[0], ())):
            if (decision := self._decisions.get(decided)) and decision.definition:
                text = " ".join(decision.definition.split())
                same = (passage for passage in self.passages(key) if passage.text == text)
                return next(same, Definition(text, Origin.WRITER))
        return next(filter(None, map(self._draft.definition, keys)), None)

    def passages(self, key: str) -> list[Definition]:
        return [passage for own in self._keys(key) for passage in self._draft.passages(own)]

    def glossary(self, selected: Iterable[str], by_chapter: bool) -> Glossary:
        keys = self._chosen(selected)
        entries = [entry for key in keys for entry in self._entries(key)]
        entries = _resolved(entries, self._draft)
        entries += self._cross_references(entries)
        entries = self._with_related(entries)
        entries.sort(key=lambda entry: self._draft.sort_key(entry.term))
        chapters = self._chapters(entries) if by_chapter else ()
        return Glossary(tuple(entries), chapters, self._comparison(entries))

    def _keys(self, key: str) -> list[str]:
        """The entry's own, and those of the names given up for it."""
        main = self.main(key)
        return list(dict.fromkeys([main, *map(self._draft.main, self._members.get(main, ()))]))

    def _name(self, key: str) -> str | None:
        return self._names.get(key) or self._draft.name(key)

    def _is_dropped(self, key: str) -> bool:
        decision = self._decisions.get(key)
        return decision is not None and decision.removes_from(Purpose.GLOSSARY)

    def _chosen(self, selected: Iterable[str]) -> list[str]:
        draft = self._draft
        keys = [draft.main(key) for key in selected]
        if draft.listed:  # A word that only the glossary uses needs no entry of its own.
            decided = {draft.main(key) for key in self._decisions}
            keys = [key for key in keys if key in decided or draft.in_text(key)]
        near = [draft.main(key) for key in draft.near_misses if not self._is_dropped(key)]
        draft.study(key for key in (*keys, *near) if key not in draft.listed)
        keys += [key for key in near if key not in draft.listed and draft.convinces(key)]
        mains = dict.fromkeys(map(self.main, (*draft.listed, *draft.stipulated, *keys)))
        return [key for key in mains if not self._is_dropped(key) and self._name(key)]

    def _entries(self, key: str) -> Iterator[GlossaryEntry]:
        """One, or one for each sense that the author gives."""
        draft, name = self._draft, self._name(key) or key
        acronym = draft.acronyms[key].short if key in draft.acronyms else None
        aliases = draft.terms[key].aliases if key in draft.terms else ()
        given_up = tuple(self._given_up(key))
        others = [*given_up, *(self._name(a) for a in aliases if self.main(a) != key)]
        synonyms = tuple(dict.fromkeys(other for other in others if other and other != name))
        listed = draft.listed.get(key, [])
        acronym = next((sense.acronym for sense in listed if sense.acronym), acronym)
        definition = self.definition(key)
        yield GlossaryEntry(
            key, name, letter(name), definition, acronym, synonyms, given_up=given_up
        )
        for sense in listed[1:]:
            definition = draft.placed(sense.definition, Origin.AUTHOR, sense.passage)
            yield GlossaryEntry(key, sense.term, letter(sense.term), definition, sense.acronym)

    def _given_up(self, key: str) -> Iterator[str]:
        for member in self._members.get(key, ()):
            decision = self._decisions[member]
            if decision.preferred and self._draft.main(member) != key:
                yield self._draft.name(member) or decision.wording

    def _cross_references(self, entries: Sequence[GlossaryEntry]) -> list[GlossaryEntry]:
        """From each acronym, and each name given up."""
        headed = {entry.term for entry in entries}
        targets: dict[str, dict[str, None]] = defaultdict(dict)
        for entry in entries:
            for name in (entry.acronym, *entry.given_up):
                if name and name not in headed and not self._is_dropped(term_key(name)):
                    targets[name] |= dict.fromkeys(entry.see or [entry.term])
        return [
            GlossaryEntry(term_key(name), name, letter(name), see=tuple(see))
            for name, see in targets.items()
        ]

    def _with_related(self, entries: Sequence[GlossaryEntry]) -> list[GlossaryEntry]:
        named = {
            e.key: e.see[0] if e.see else e.term for e in reversed(entries) if e.see or e.definition
        }
        lookup = Lookup(key for key in named if len(key) > 1)
        found = []
        for entry in entries:
            if entry.definition:
                used = (
                    named[k] for k in lookup.longest(self._draft.stems_of(entry.definition.text))
                )
                own = (entry.term, *entry.synonyms)
                meant = (term for term in used if _is_meant(term, entry.definition.text))
                if related := tuple(term for term in dict.fromkeys(meant) if term not in own):
                    entry = replace(entry, related=related)
            found.append(entry)
        return found

    def _authors(self, entry: GlossaryEntry) -> AuthorsEntry | None:
        senses = self._draft.listed.get(entry.key, [])
        passage = entry.definition and entry.definition.passage
        return next((s for s in senses if s.passage == passage), senses[0] if senses else None)

    def _comparison(self, entries: Sequence[GlossaryEntry]) -> Comparison | None:
        draft = self._draft
        if not (draft.listed and draft.authors.has_text):
            return None
        listed = [(entry, sense) for entry in entries if (sense := self._authors(entry))]
        used = {
            term
            for entry, sense in listed
            if sense in draft.authors.first_uses or draft.in_text(entry.key)
            for term in (entry.term, *entry.see)
        }
        # A cross-reference is for the reader who knows another name than the text uses.
        unused = (entry for entry, _ in listed if not entry.see and entry.term not in used)
        lacking = (
            entry
            for entry in entries
            if entry.definition
            and entry.key not in draft.listed
            and draft.is_plainly_defined(entry.key)
        )
        return Comparison(tuple(unused), tuple(lacking))

    def _chapters(self, entries: Sequence[GlossaryEntry]) -> tuple[Chapter, ...]:
        chapters = self._draft.chapters
        homes = {entry.term: self._home(entry) for entry in entries if not entry.see}
        found = defaultdict(list)
        for entry in entries:
            home = homes.get(entry.see[0]) if entry.see else self._home(entry)
            found[chapters.number(home) if home else 0].append(entry)
        return tuple(Chapter(chapters.titles[n], tuple(found[n])) for n in sorted(found))

    @cached_property
    def _chapters_list_their_own(self) -> bool:
        draft = self._draft
        return len({draft.chapters.number(entry.section) for entry in draft.authors.entries}) > 1

    def _home(self, entry: GlossaryEntry) -> Occurrence | None:
        """Where the text defines it, or else first uses it."""
        if listed := self._authors(entry):
            used = (
                None
                if self._chapters_list_their_own
                else self._draft.authors.first_uses.get(listed)
            )
            return used or listed.passage
        found = [entry.definition, *map(self._draft.definition, self._keys(entry.key))]
        defined = next((one.passage for one in found if one and one.passage), None)
        return defined or min(
            (u for k in self._keys(entry.key) for u in self._draft.uses(k)), default=None
        )


def _is_meant(term: str, definition: str) -> bool:
    """The entry for list is not meant by "a list of names". A contract's "the Work" is."""
    return not is_everyday(term) or (not term.islower() and f" {term}" in definition)


def _resolved(entries: Sequence[GlossaryEntry], draft: Draft) -> list[GlossaryEntry]:
    """The author's "See X", and an undefined name for something defined, become references."""

    def target(entry: GlossaryEntry) -> str | None:
        if entry.definition is None:
            return next((term_key(s) for s in entry.synonyms if term_key(s) in defined), None)
        senses = draft.listed.get(entry.key, ())
        said = (s.see for s in senses if s.see and s.definition == entry.definition.text)
        return next((draft.main(term_key(name)) for name in said), None)

    defined = {entry.key: entry.term for entry in reversed(entries) if entry.definition}
    targets = [target(entry) for entry in entries]
    pointing = {entry.key for entry, key in zip(entries, targets, strict=True) if key}
    return [
        replace(entry, definition=None, synonyms=(), see=(defined[key],))
        if key in defined and key not in pointing
        else entry
        for entry, key in zip(entries, targets, strict=True)
    ]
