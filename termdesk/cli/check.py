"""The `check` command."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from termdesk.cli import options


@click.command()
@options.analysing
@click.option("--termbase", type=options.PATH, multiple=True, help="A house term list to enforce.")
@click.option("--all", "doubtful", is_flag=True, help="Add the doubtful findings.")
@options.output("findings")
def check(termbase: Sequence[Path], doubtful: bool, **given: Any) -> None:
    """Report things that go by more than one name."""
    from termdesk.app import checking, termbases

    with options.start("findings", given) as run:
        run.protected += (lists := [*run.termbases, *termbase])
        concepts = termbases.read_termbases(lists)
        analysis, documents = run.analysis(with_pairs=True), run.found.documents
        found = checking.check(analysis, documents, concepts)
        findings = checking.standing(found, analysis, documents, run.decisions, doubtful)
        run.write(findings, documents)
    sys.exit(1 if findings else 0)


COMMANDS = [check]
