"""CPU time to draft an index from a finished analysis, and to rebuild it after one edit.

python benchmarks/index.py DOCUMENT
"""

import sys
import time
from pathlib import Path

from termdesk.app.analysis import analyse
from termdesk.app.index import Drafter, Revision
from termdesk.app.index_editing import rename
from termdesk.app.reading import Opening, read_set
from termdesk.domain.decision import Decision
from termdesk.domain.index import IndexOptions

if __name__ == "__main__":
    found = read_set(Opening([Path(sys.argv[1])]))
    analysis = analyse(found)
    started = time.process_time()
    drafter = Drafter(analysis, found.documents)
    revision = Revision(drafter, {}, IndexOptions())
    drafted = time.process_time()
    largest = max(revision.index.entries, key=lambda entry: len(entry.subentries))
    edits = rename(revision, (largest.heading,), "something else")
    decisions = {e.key: Decision(e.key, e.wording, **{e.field: e.value}) for e in edits}
    Revision(drafter, decisions, IndexOptions())
    edited = time.process_time()
    print(f"{len(revision.nodes)} entries: {drafted - started:.2f} s, {edited - drafted:.3f} s")
