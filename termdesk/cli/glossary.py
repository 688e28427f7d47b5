"""The `glossary` command."""

from typing import Any

import click

from termdesk.cli import options


@click.command()
@options.analysing
@options.output("glossary")
def glossary(**given: Any) -> None:
    """Draft a glossary from the document's own definitions."""
    from termdesk.app.glossary import glossary

    with options.start("glossary", given) as run:
        run.write(glossary(run.analysis(), run.found.documents, run.decisions))


COMMANDS = [glossary]
