"""Scores a ranked term list against a glossary, index or term list that people made."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from termdesk.app import review
from termdesk.bundled import TERM_MODELS
from termdesk.domain.decision import Verdict
from termdesk.domain.errors import FileError, UserError
from termdesk.domain.evaluation import Evaluation, Reviewed
from termdesk.domain.term import ListedTerm, Method, Purpose, Term
from termdesk.extract.model_folder import read_card
from termdesk.language.wording import entry_keys
from termdesk.readers.term_table import read_rows


def read_reference(path: Path) -> dict[str, str]:
    """Each key that counts as an entry, with the entry as it is printed."""
    reference: dict[str, str] = {}
    for row in read_rows(path, "term"):
        if keys := entry_keys(row["term"]):
            entry = reference.setdefault(keys[0], row["term"])
            for key in (*keys, *entry_keys(row.get("entry", ""))):
                reference.setdefault(key, entry)
    if not reference:
        raise FileError(path, "lists no terms")
    return reference


def without_seed(
    terms: Iterable[Term], reference: dict[str, str], method: Method, model: Path | None
) -> tuple[list[Term], dict[str, str]]:
    """A method gets no credit, and no blame, for the labels that it was given to start from."""
    seed = set(read_card(model or TERM_MODELS, method).seed if method.is_net else ())
    given = {reference[key] for key in seed & reference.keys()}
    seed |= {key for key, entry in reference.items() if entry in given}
    if not (rest := {key: entry for key, entry in reference.items() if key not in seed}):
        raise UserError("Every entry of the list was in the model's seed, so none can be scored.")
    return [term for term in terms if term.key.lower() not in seed], rest


def own_choice(terms: Iterable[Term], purpose: Purpose) -> list[Term]:
    """What the method itself selects, best first."""
    return [row.term for row in review.term_list(terms, purpose, {}) if row.selected]


def false_positives(
    terms: Iterable[Term], purpose: Purpose, reference: dict[str, str]
) -> list[Term]:
    return [term for term in own_choice(terms, purpose) if term.key.lower() not in reference]


def reviewed(
    terms: Sequence[Term], purpose: Purpose, reference: dict[str, str], decisions: review.Decisions
) -> Reviewed:
    """The accepted join the reference. The rejected still count against the method."""
    accepted = {
        term.key.lower(): term.name
        for term in false_positives(terms, purpose, reference)
        if review.verdict(term, decisions) is Verdict.ACCEPTED
        and review.is_selected(term, purpose, decisions)
    }
    result = evaluate(review.term_list(terms, purpose, {}), reference | accepted)
    return Reviewed(list(accepted.values()), result.precision, result.recall, result.f1)


def evaluate(listed: Sequence[ListedTerm], reference: dict[str, str]) -> Evaluation:
    """An entry counts once, and counts whether or not the text has its words."""
    entries = list(dict.fromkeys(reference.values()))
    ranking: list[bool] = []
    reached, chosen, wrong = set[str](), set[str](), []
    for row in listed:
        entry = reference.get(row.term.key.lower())
        if entry in reached:
            continue
        ranking.append(entry is not None)
        if entry is not None:
            reached.add(entry)
        if row.selected and entry is not None:
            chosen.add(entry)
        elif row.selected:
            wrong.append(row.term.name)
    hits = list(accumulate(ranking))
    precisions = (hits[rank] / (rank + 1) for rank, right in enumerate(ranking) if right)
    selected = len(chosen) + len(wrong)
    return Evaluation(
        precision=len(chosen) / max(selected, 1),
        recall=len(chosen) / len(entries),
        f1=2 * len(chosen) / (selected + len(entries)),
        average_precision=sum(precisions) / len(entries),
        precision_at_100=sum(ranking[:100]) / 100,
        candidate_recall=len(reached) / len(entries),
        missed=[entry for entry in entries if entry not in chosen],
        wrong=wrong,
    )
