"""Scores `termdesk acronyms` on the Ab3P corpus, with each record as a file of its own.

python benchmarks/acronyms.py AB3P.jsonl [BOOK.md]

The rules were developed on the odd lines, so the even lines are the fair figure. With a book, it
also times the search for acronyms.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from termdesk.app.reading import Opening, read_set
from termdesk.extract.acronyms import find_acronyms


def reported(records):
    with tempfile.TemporaryDirectory() as folder:
        for number, record in enumerate(records):
            Path(folder, f"{number}.txt").write_text(record["text"].replace("\n", "\n\n"), "utf-8")
        command = [sys.executable, "-m", "termdesk", "acronyms", folder, "--format", "json"]
        rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {
        (int(Path(r["path"]).stem), r["short"], r["long"]) for r in rows["acronyms"] if r["long"]
    }


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    found = reported(records)
    gold = {(number, *pair) for number, record in enumerate(records) for pair in record["pairs"]}
    for name, halves in (("Odd lines", {0}), ("Even lines", {1}), ("All", {0, 1})):
        ours, theirs = (
            {pair for pair in pairs if pair[0] % 2 in halves} for pairs in (found, gold)
        )
        right = len(ours & theirs)
        print(
            f"{name:11} precision {right / len(ours):.3f}  recall {right / len(theirs):.3f}  "
            f"F1 {2 * right / (len(ours) + len(theirs)):.3f}"
        )
    for book in sys.argv[2:]:
        documents = read_set(Opening([Path(book)])).documents
        started = time.process_time()
        acronyms = find_acronyms(documents)
        print(f"{len(acronyms)} acronyms in {time.process_time() - started:.2f} s of CPU time")
