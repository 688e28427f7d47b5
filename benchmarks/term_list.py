"""Times a term list of 20,000 names on a book: python benchmarks/term_list.py BOOK"""

import csv
import random
import sys
import tempfile
import time
from pathlib import Path

from termdesk.app.reading import Opening, read_set
from termdesk.app.termbases import read_termbases
from termdesk.checks.listed import listed_findings
from termdesk.language.english import noun_fields

NAMES, DEPRECATED = 20_000, 2_000

documents = read_set(Opening([Path(sys.argv[1])])).documents
nouns = random.Random(0).sample(sorted(noun_fields()), NAMES)
rivals = nouns[:DEPRECATED] + [""] * NAMES
with tempfile.TemporaryDirectory() as folder:
    with (path := Path(folder, "terms.csv")).open("w", encoding="utf-8", newline="") as file:
        rows = zip(nouns[DEPRECATED:], rivals, strict=False)
        csv.writer(file).writerows([("Use", "Don't use"), *rows])
    start = time.process_time()
    concepts = read_termbases([path])
read = time.process_time()
findings = listed_findings(concepts, documents)
places = sum(len(finding.occurrences) for finding in findings)
print(f"Read in {read - start:.1f} s; {places:,} places in {time.process_time() - read:.1f} s")
