"""The writer's answers to a finding, as edits to their decisions."""

from collections.abc import Iterable, Sequence, Set

from termdesk.app.checking import exceptions_for
from termdesk.app.fingerprints import fingerprint
from termdesk.app.review import Decisions
from termdesk.domain.decision import Edit
from termdesk.domain.document import Document
from termdesk.domain.finding import Finding, Name, Rule
from termdesk.domain.term import Occurrence


def choose_name(finding: Finding, wording: str) -> list[Edit]:
    """`wording` is one of the group's names, or a new one that the writer has typed."""
    return [Edit(name.key, name.wording, "preferred", wording) for name in _terms(finding)]


def leave_alone(finding: Finding, decisions: Decisions) -> list[Edit]:
    """Rival names are different things; anything else is allowed as it is."""
    terms = _terms(finding)
    if finding.rule is Rule.CHOSEN:
        return forget_choice(finding)
    if not are_rival_terms(finding):
        return [_adding(terms[0], "allowed_variation", [finding.rule.value], decisions)]
    return [edit for name in terms for edit in set_apart(finding, name, decisions)]


def set_apart(finding: Finding, name: Name, decisions: Decisions) -> list[Edit]:
    """One name of the group is a different thing from the rest."""
    others = [other.key for other in _terms(finding) if other.key != name.key]
    return [_adding(name, "different_from", others, decisions)]


def except_use(
    finding: Finding, use: Occurrence, documents: Sequence[Document], decisions: Decisions
) -> list[Edit]:
    """This one place is to stay as it is, whatever is chosen."""
    owner = next((name for name in finding.names if use in name.uses), finding.names[0])
    return [_adding(owner, "exceptions", [fingerprint(use, documents)], decisions)]


def restore_use(
    finding: Finding, use: Occurrence, documents: Sequence[Document], decisions: Decisions
) -> list[Edit]:
    """It is an exception no longer."""
    marks = exceptions_for(finding, use, documents, decisions)
    return _removing(finding, "exceptions", marks, decisions)


def forget_choice(finding: Finding) -> list[Edit]:
    return [Edit(name.key, name.wording, "preferred", None) for name in _terms(finding)]


def reconsider(finding: Finding, decisions: Decisions) -> list[Edit]:
    """Takes back `leave_alone` and `set_apart`."""
    return [
        *_removing(finding, "allowed_variation", {finding.rule.value}, decisions),
        *_removing(finding, "different_from", {name.key for name in finding.names}, decisions),
    ]


def are_rival_terms(finding: Finding) -> bool:
    """Whether its names could be different things, and not just ways to write one."""
    return finding.rule.compares_names and len(_terms(finding)) > 1


def _terms(finding: Finding) -> list[Name]:
    """The first name for each key."""
    return list({name.key: name for name in reversed(finding.names)}.values())[::-1]


def _adding(name: Name, field: str, items: Iterable[str], decisions: Decisions) -> Edit:
    before = getattr(decisions.get(name.key), field, ())
    return Edit(name.key, name.wording, field, tuple(sorted({*before, *items})))


def _removing(finding: Finding, field: str, items: Set[str], decisions: Decisions) -> list[Edit]:
    return [
        Edit(name.key, name.wording, field, tuple(item for item in before if item not in items))
        for name in _terms(finding)
        if not items.isdisjoint(before := getattr(decisions.get(name.key), field, ()))
    ]
