"""Scores a ranked term list against a glossary, index or term list that people made."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from termdesk.domain.errors import FileError
from termdesk.domain.evaluation import Evaluation
from termdesk.domain.term import ListedTerm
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
