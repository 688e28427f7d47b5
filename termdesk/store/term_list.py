"""The term list and its decisions as sorted TOML, for teams that keep it in version control."""

import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
import tomli_w

from termdesk.domain.decision import Decision, Verdict
from termdesk.domain.errors import FileError

SUFFIX = ".toml"
_HEADER = "# TermDesk term list. A decision is accepted, rejected or undecided.\n"
_CHOICES = {"undecided": None, **{verdict.value: verdict for verdict in Verdict}}


class _Entry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    decision: str
    definition: str | None = None
    index_heading: str | None = None
    key: str | None = None  # Only where the wording alone would lead to another term.


def dump(decisions: Iterable[Decision], key_of: Callable[[str], str]) -> bytes:
    """No counts or scores, so that the file changes only when a term or a decision does."""
    tables = []
    for found in sorted(decisions, key=lambda decision: (decision.key.lower(), decision.key)):
        key = None if key_of(found.wording) == found.key else found.key
        entry = _Entry(found.verdict or "undecided", found.definition, found.index_heading, key)
        tables.append(tomli_w.dumps({found.wording: msgspec.to_builtins(entry)}))
    return "\n".join([_HEADER, *tables]).encode()


def load(path: Path, text: str, key_of: Callable[[str], str]) -> list[Decision]:
    try:
        tables = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        conflicted = "\n=======" in text
        cause = "holds an unresolved merge conflict" if conflicted else "is not a valid term list"
        raise FileError(path, f"{cause}: {error}") from None
    decisions: dict[str, Decision] = {}
    for wording, table in tables.items():
        try:
            entry = msgspec.convert(table, _Entry)
            choice = entry.decision.strip().lower()
            if choice not in _CHOICES:
                raise ValueError(f"“{choice}” is not accepted, rejected or undecided")
        except ValueError as error:
            raise FileError(path, f"has a faulty entry for “{wording}”: {error}") from None
        key = entry.key or key_of(wording)
        if key in decisions:
            raise FileError(path, f"lists one term twice: “{decisions[key].wording}”, “{wording}”")
        texts = (entry.definition, entry.index_heading)
        definition, heading = (" ".join((text or "").split()) or None for text in texts)
        decisions[key] = Decision(key, wording, _CHOICES[choice], definition, heading)
    return list(decisions.values())
