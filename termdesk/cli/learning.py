"""The commands that train a model and measure one."""

from pathlib import Path
from typing import Any

import click

from termdesk.cli import options
from termdesk.domain.errors import UserError
from termdesk.domain.term import Purpose


@click.command()
@click.argument("books", type=options.PATH)
@click.option("-o", "--output", type=options.PATH, required=True, help="The model's folder.")
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto")
@click.option("--encoder", help="A BERT model's folder, or its name on huggingface.co.")
@click.option("--keep-halves", type=options.PATH, help="Keep each half's models in this folder.")
def train(
    books: Path, output: Path, device: str, encoder: str | None, keep_halves: Path | None
) -> None:
    """Train a model on a folder of books with their term lists."""
    try:
        from termdesk.training import finetuning, terms
    except ModuleNotFoundError as error:
        hint = 'in the TermDesk folder, run: pip install ".[train]"'
        raise UserError(f"Training needs {error.name}, which is not installed; {hint}") from None
    settings = finetuning.Settings(encoder or finetuning.ENCODER, device)
    terms.build_term_models(books, output, settings, keep_halves)
    click.echo(f"Use the model with --model {output}", err=True)


@click.command()
@options.analysing
@click.option("--against", type=options.PATH, required=True, help="The list of right answers.")
@options.purpose
@options.output("evaluation")
def evaluate(against: Path, purpose: str, **given: Any) -> None:
    """Score the terms against a glossary, index or term list."""
    from termdesk.app import evaluation, review

    reference = evaluation.read_reference(against)
    with options.start("evaluation", given) as run:
        run.protected.append(against)
        listed = review.term_list(run.analysis().terms, Purpose(purpose), run.decisions)
        run.write(evaluation.evaluate(listed, reference))


COMMANDS = [train, evaluate]
