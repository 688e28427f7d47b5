"""Whole-process time and peak memory of each command, cold and then from the cache.

python benchmarks/commands.py DOCUMENT... [--rival "COMMAND"] [--runs N]

The rival's command gets the document as its last argument. Each figure is from the quickest run.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

TERMDESK = (sys.executable, "-m", "termdesk")
COMMANDS = ("text", "extract --method patterns", "extract", "check", "index", "glossary")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(arguments, home, worst_status=0):
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        environment = os.environ | {"TERMDESK_HOME": home}
        process = subprocess.Popen(
            arguments, stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        errors.seek(0)
        complaint = errors.read().decode(errors="replace")
    if not 0 <= os.waitstatus_to_exitcode(status) <= worst_status or "Traceback" in complaint:
        sys.exit(f"{shlex.join(arguments)} failed:\n{complaint}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, kilobytes / 1024)


def quickest(arguments, runs, passes=1, worst_status=0):
    """A cost for each pass. The first has an empty cache, and the next has what that left."""
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as home:
            costs.append([measure(arguments, home, worst_status) for _ in range(passes)])
    return [min(column) for column in zip(*costs, strict=True)]


def show(name, costs, rival=None):
    cells = (
        f"{cost.seconds:6.2f} s {f'{cost.seconds / rival.seconds:.3f}×' if rival else '':>7}"
        f" {cost.processor_seconds:6.2f} s CPU {cost.megabytes:5.0f} MB"
        for cost in costs
    )
    print(f"  {name:26}", " | ".join(cells), flush=True)


@click.command()
@click.argument("documents", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--rival", help="A command to compare with.")
@click.option("--runs", default=2, type=click.IntRange(1))
def main(documents, rival, runs):
    for path in documents:
        print(f"{path}: cold | from the cache")
        theirs = quickest([*shlex.split(rival), str(path)], runs)[0] if rival else None
        if theirs:
            show("The rival", [theirs], theirs)
        show("--help", quickest([*TERMDESK, "--help"], runs), theirs)
        for command in COMMANDS:
            arguments = [*TERMDESK, *command.split(), str(path)]
            show(command, quickest(arguments, runs, 2, worst_status=command == "check"), theirs)


if __name__ == "__main__":
    main()
