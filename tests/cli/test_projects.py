import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import tomllib
from contextlib import closing

import pytest

from termdesk.domain.decision import Edit
from termdesk.store.project import Project

DECISIONS = """
["drip trays"]
decision = "accepted"
definition = "A shallow \\"pan\\" for spills."

[Accumulator]
decision = "rejected"

["set point"]
decision = "rejected"
"""


@pytest.fixture
def project(termdesk, manual, write):
    path = manual.with_name("manual.termdesk")
    assert termdesk("text", manual, "--project", path).status == 0
    assert termdesk("import-terms", write(DECISIONS, "in.toml"), "--project", path).status == 0
    return path


def selected(termdesk, *options):
    return {row["term"] for row in termdesk("extract", *options, "--format", "json").json}


def test_decisions_change_the_lists_and_silence_findings(termdesk, manual, project):
    before, after = selected(termdesk, manual), selected(termdesk, "--project", project)
    assert after - before == {"drip tray"}
    assert "accumulator" in before - after
    assert "set point" in termdesk("check", manual).out
    assert "set point" not in termdesk("check", "--project", project).out


def test_decisions_outlive_edits_and_a_move(termdesk, manual, project, tmp_path_factory):
    manual.write_text("An accumulator is a vessel. Empty both drip-trays.")
    moved = shutil.move(manual.parent, tmp_path_factory.mktemp("elsewhere"))
    found = selected(termdesk, "--project", f"{moved}/{project.name}")
    assert "drip-trays" in found
    assert "accumulator" not in found


def test_the_term_list_round_trips(termdesk, manual, project, tmp_path):
    exported, copy = tmp_path / "terms.toml", tmp_path / "copy.termdesk"
    termdesk("export-terms", "--project", project, "-o", exported)
    termdesk("import-terms", exported, "--project", copy)
    assert termdesk("export-terms", manual, "--project", copy).out == exported.read_text("utf-8")
    assert termdesk("glossary", manual, "--project", copy) == termdesk(
        "glossary", "--project", project
    )
    assert '["relief valve"]\ndecision = "undecided"' in exported.read_text("utf-8")


def test_decisions_on_neighbouring_terms_merge(termdesk, manual, write, tmp_path):
    base = write(termdesk("export-terms", manual).out, "base.toml")
    sides = []
    for term, verdict in (("accumulator", "accepted"), ("actuator", "rejected")):
        project = tmp_path / f"{term}.termdesk"
        decided = write(f'[{term}]\ndecision = "{verdict}"', "one.toml")
        termdesk("import-terms", decided, "--project", project)
        text = termdesk("export-terms", manual, "--project", project).out
        sides.append(write(text, f"{term}.toml"))
    subprocess.run(["git", "merge-file", sides[0], base, sides[1]], check=True)
    outcome = termdesk("import-terms", sides[0], "--project", tmp_path / "merged.termdesk")
    assert outcome.err == "Terms changed: 2.\n"


def test_an_undecided_line_erases_nothing(termdesk, project, write):
    stale = write('["drip tray"]\ndecision = "undecided"', "stale.toml")
    termdesk("import-terms", stale, "--project", project)
    assert "drip tray" in selected(termdesk, "--project", project)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[a]\n<<<<<<< ours\ndecision = "accepted"\n=======\n', "merge conflict"),
        ('[pump]\ndecision = "accepted"\n[valve]\ndecision = "maybe"', "“valve”: “maybe” is not"),
        ('[pump]\ndecision = "accepted"\n[Pumps]\ndecision = "rejected"', "twice"),
        ("pump, accepted", "line 1"),
    ],
)
def test_a_faulty_term_list_changes_nothing(termdesk, project, write, text, cause):
    before = project.read_bytes()
    outcome = termdesk("import-terms", write(text, "bad.toml"), "--project", project)
    assert (outcome.status, project.read_bytes()) == (2, before)
    assert cause in outcome.err


def test_a_newer_project_is_refused_untouched(termdesk, project):
    with closing(sqlite3.connect(project)) as database:
        database.execute("PRAGMA user_version = 99")
    before = project.read_bytes()
    outcome = termdesk("extract", "--project", project)
    assert (outcome.status, project.read_bytes()) == (2, before)
    assert "newer TermDesk" in outcome.err


def test_another_file_is_not_taken_for_a_project(termdesk, manual):
    before = manual.read_bytes()
    outcome = termdesk("extract", manual, "--project", manual)
    assert outcome == (2, "", f"{manual} is not a TermDesk project.\n")
    assert manual.read_bytes() == before


def test_a_damaged_project_gets_a_sentence(termdesk, project):
    project.write_bytes(project.read_bytes()[:150])
    outcome = termdesk("extract", "--project", project)
    assert outcome.status == 2
    assert outcome.err.startswith(f"{project} cannot be opened")


def test_a_full_disk_loses_nothing(termdesk, project, write):
    size = project.stat().st_size
    many = "\n".join(f'[widget{n}]\ndecision = "accepted"' for n in range(3000))

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    before = termdesk("export-terms", "--project", project)
    command = ["-m", "termdesk", "import-terms", write(many, "many.toml"), "--project", project]
    failed = subprocess.run(
        [sys.executable, *command], preexec_fn=fill_disk, capture_output=True, text=True
    )
    assert failed.returncode == 2
    assert failed.stderr.startswith(f"{project} cannot be saved")
    assert termdesk("export-terms", "--project", project) == before


DECIDER = """
import itertools, pathlib, sys, time
from termdesk.domain.decision import Edit
from termdesk.store.project import Project
project = Project(pathlib.Path(sys.argv[1]))
for n in itertools.count():
    key = f"{sys.argv[2]}-{n}"
    project.edit([Edit(key + end, key, "verdict", "accepted") for end in "ab"])
    print(key, flush=True)
    time.sleep(0.005)
"""


def test_two_writers_killed_at_random_lose_no_saved_decision(tmp_path):
    path, rng, saved = tmp_path / "busy.termdesk", random.Random(3), set()
    for attempt in range(4):
        commands = ([sys.executable, "-c", DECIDER, path, f"{w}{attempt}"] for w in "xy")
        writers = [subprocess.Popen(c, stdout=subprocess.PIPE, text=True) for c in commands]
        saved.add(writers[0].stdout.readline().strip())
        time.sleep(rng.uniform(0, 0.15))
        for writer in writers:
            writer.kill()
            saved |= set(writer.communicate()[0].split())
            assert writer.returncode == -signal.SIGKILL
        with closing(Project(path)) as project:
            keys = set(project.decisions())
        assert keys == {key[:-1] + end for key in keys for end in "ab"}
        assert saved <= {key[:-1] for key in keys}


def test_two_writers_keep_each_others_fields(tmp_path):
    with closing(Project(tmp_path / "p")) as one, closing(Project(tmp_path / "p")) as other:
        one.edit([Edit("pump", "pump", "verdict", "accepted")])
        other.edit([Edit("pump", "pump", "definition", "It moves oil.")])
        decision = one.decisions()["pump"]
    assert (decision.verdict, decision.definition) == ("accepted", "It moves oil.")


def test_an_imported_definition_is_tidied_like_a_typed_one(termdesk, project, write):
    listed = write('[reservoir]\ndecision = "accepted"\ndefinition = " A\\n\xa0tank. "', "t.toml")
    termdesk("import-terms", listed, "--project", project)
    rows = termdesk("glossary", "--project", project, "--format", "json").json
    assert {row["term"]: row["definition"] for row in rows}["reservoir"] == "A tank."


def test_a_project_in_the_first_format_opens_whole(termdesk, manual, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.termdesk")) as old:
        old.executescript(
            """
            PRAGMA application_id = 1413772139; PRAGMA user_version = 1;
            CREATE TABLE sources (position INTEGER PRIMARY KEY, path TEXT NOT NULL);
            CREATE TABLE pages (path TEXT PRIMARY KEY, setup TEXT NOT NULL);
            CREATE TABLE decisions (key TEXT PRIMARY KEY, wording TEXT NOT NULL,
                verdict TEXT, definition TEXT, index_heading TEXT);
            CREATE TABLE seen (key TEXT PRIMARY KEY);
            INSERT INTO sources VALUES (1, 'manual.md');
            INSERT INTO decisions VALUES ('pump', 'pump', 'accepted', 'It pumps.', 'pumps: main');
            """
        )
    listed = tomllib.loads(termdesk("export-terms", "--project", path).out)
    assert listed["pump"] == {
        "decision": "accepted",
        "definition": "It pumps.",
        "index-heading": "pumps: main",
    }
