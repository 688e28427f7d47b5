"""Uses that go against a name that the writer has chosen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from termdesk.checks.house.lexicon import Entry, Lexicon, Reading
from termdesk.checks.house.report import Use, findings
from termdesk.checks.house.rulings import Fault, Ruling, plainly_right, rule
from termdesk.checks.house.setting import Passage, Setting
from termdesk.checks.house.spelling import Inflection, Shape, fit
from termdesk.checks.words import has_twin, plainest, spellings, word_uses
from termdesk.domain.analysis import Analysis
from termdesk.domain.decision import Decision
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Rule, Severity
from termdesk.domain.term import Context, Occurrence
from termdesk.domain.termbase import Concept
from termdesk.language.dictionary import function_words
from termdesk.language.habits import Capitals, lowered
from termdesk.language.wording import singular, term_key


def chosen_findings(
    decisions: Mapping[str, Decision], analysis: Analysis, documents: Sequence[Document]
) -> list[Finding]:
    """Looks at little but the decided terms' own uses, so it can follow each decision."""
    names = chosen_names(decisions)
    if not names:
        return []
    choices = {name: _Choice(name) for name in names.values()}
    places = {t.key: list(t.occurrences(nested=True)) for t in analysis.terms if t.key in names}
    for key, others in _respelt(names, decisions, documents).items():
        known = {place[:3] for place in places.setdefault(key, [])}
        places[key] += (place for place in others if place[:3] not in known)
    passages = _Passages(documents)
    uses = [
        use
        for key, found in places.items()
        for use in choices[names[key]].uses(decisions[key], found, passages)
    ]
    found = findings(Rule.CHOSEN, _outermost(uses))
    settled = (finding for finding in found if finding.severity is Severity.ERROR)
    return sorted(settled, key=lambda finding: finding.occurrences[0])


def chosen_names(decisions: Mapping[str, Decision]) -> dict[str, str]:
    """The name to write for each key. One that has since lost to another passes its terms on."""
    names = {}
    for key, decision in decisions.items():
        name, seen = decision.preferred, {key}
        while name and (later := decisions.get(term_key(name))) and later.preferred:
            if later.key in seen:
                break
            name = later.preferred
            seen.add(later.key)
        if name and any(map(str.isalnum, name)):
            names[key] = name
    return names


def _respelt(
    names: Mapping[str, str], decisions: Mapping[str, Decision], documents: Sequence[Document]
) -> dict[str, list[Occurrence]]:
    """By key, the other spellings of a chosen word, which as verbs and adverbs are no terms."""
    keys: dict[str, str] = {}
    for key, name in names.items():
        old = decisions[key].wording.lower()
        new = name.lower()
        if " " not in old and plainest(old) == plainest(new) and not any(map(has_twin, (old, new))):
            others = spellings(old) - {singular(new), new, f"{new}s", f"{new}es"}
            keys |= {word: key for word in others if term_key(word) == key}
    places = defaultdict(list)
    for text, place in word_uses(keys.keys(), documents):
        places[keys[text.lower()]].append(place)
    return places


class _Passages(dict[tuple[int, int], Passage]):
    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents

    def __missing__(self, place: tuple[int, int]) -> Passage:
        self[place] = Passage(self._documents[place[0]].blocks[place[1]])
        return self[place]


class _Choice:
    def __init__(self, name: str) -> None:
        self._entry = Entry(name, Capitals.OWN, Concept(name), chosen=True)
        self._lexicon = Lexicon([self._entry])

    def uses(
        self, decision: Decision, places: Iterable[Occurrence], passages: _Passages
    ) -> Iterator[Use]:
        known: dict[str, tuple[list[Reading], Ruling | None]] = {}
        for document, block, start, end, context in places:
            passage = passages[document, block]
            if (text := passage.block.text[start:end]) not in known:
                readings = self._readings(text, decision.wording)
                known[text] = readings, plainly_right(readings)
            readings, ruling = known[text]
            if not ruling:
                ruling = rule(readings, setting := Setting(passage, start, end, context))
                if ruling and ruling.fault and self._belongs_to_more(ruling, setting):
                    continue
            if ruling:
                yield Use((document, block, start, end), passage, ruling, context, decision.key)

    def _readings(self, text: str, wording: str) -> list[Reading]:
        """The text as a spelling of the chosen name, or else as its rival."""
        shape, chosen = Shape.of(text), self._entry
        if (found := fit(shape, chosen.shape)) and found.inflection is not Inflection.VERB:
            return [Reading(chosen, found)]
        for name in (wording, lowered(text)):
            rival = Entry(name, Capitals.OWN, chosen.concept, "", True, (chosen,), chosen=True)
            if rival.shape.words and (found := fit(shape, rival.shape)):
                return [Reading(rival, found)]
        return []

    def _belongs_to_more(self, ruling: Ruling, setting: Setting) -> bool:
        """Whether it is part of a longer name that a change would spoil."""
        nested = setting.tagged(Context.NESTED)
        if ruling.fault is not Fault.DEPRECATED:
            # The capitals of "Air Flow" inside a longer term are that term's.
            return nested and ruling.fault in (Fault.CAPITALS_ADDED, Fault.CAPITALS_DROPPED)
        ours, chosen = ([*map(singular, e.shape.keys)] for e in (ruling.reading.entry, self._entry))
        if len(ours) < len(chosen) and self._stands_around(setting):
            return True
        previous = setting.previous.lower()
        modified = nested and previous[-1:].isalnum() and previous not in function_words()
        # An "auxiliary oil pump" is no "main oil pump", nor an "ignition coil" a "winding".
        if modified and (len(ours) == 1 or chosen[-len(ours) :] == ours):
            return True
        return nested and setting.tagged(Context.BEFORE_NOUN) and chosen[: len(ours)] == ours

    def _stands_around(self, setting: Setting) -> bool:
        start = len(setting.before)
        spans = self._lexicon.spans(setting.before + setting.text + setting.after)
        return any(first <= start and start + len(setting.text) <= last for first, last in spans)


def _outermost(uses: list[Use]) -> Iterator[Use]:
    """Leaves out a fault that another choice overlaps, since one place can take one change."""
    by_passage: dict[Passage, list[Use]] = defaultdict(list)
    for use in uses:
        by_passage[use.passage].append(use)
    for group in by_passage.values():
        reach = changed = 0
        for use in sorted(group, key=lambda use: (use.place[2], -use.place[3])):
            *_, start, end = use.place
            if not use.ruling.fault or (end > reach and start >= changed):
                yield use
                changed = end if use.ruling.fault else changed
            reach = max(reach, end)
