"""The `index` command."""

from typing import Any

import click

from termdesk.cli import options


@click.command()
@options.analysing
@options.output("index")
def index(**given: Any) -> None:
    """Draft a back-of-book index."""
    from termdesk.app.index import index

    with options.start("index", given) as run:
        run.write(index(run.analysis(), run.found.documents, run.decisions), run.found.documents)


COMMANDS = [index]
