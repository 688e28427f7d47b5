import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from parts_manual import GAUGES, VALVES, parts_manual

from termdesk.app.learning.features import Features
from termdesk.app.learning.taste import learn_taste, spreads
from termdesk.app.steps import finish
from termdesk.domain.term import Purpose


def listed(termdesk, *options):
    rows = termdesk("extract", *options, "--all", "--format", "json").json
    return {row["term"].lower(): row for row in rows}


def mean_score(rows, names):
    return sum(rows[name]["score"] for name in names) / len(names)


def preference(rows):
    """For the valves that nobody decides on, over such gauges."""
    return mean_score(rows, VALVES[8:]) - mean_score(rows, GAUGES[8:])


@pytest.fixture
def book(write):
    return write(parts_manual(), "parts.md")


@pytest.fixture
def decide(termdesk, book, write):
    def decide(accepted=(), rejected=(), name="parts.termdesk"):
        project = book.with_name(name)
        verdicts = dict.fromkeys(accepted, "accepted") | dict.fromkeys(rejected, "rejected")
        lines = (f'[{json.dumps(t)}]\ndecision = "{v}"\n' for t, v in verdicts.items())
        termdesk("text", book, "--project", project)
        imported = termdesk("import-terms", write("".join(lines), "in.toml"), "--project", project)
        assert imported.status == 0
        return "--project", project

    return decide


@pytest.mark.parametrize("learner", ["bayesian", "co-training"])
def test_undecided_terms_follow_the_decided_ones(termdesk, book, decide, learner):
    project = decide(VALVES[:8], GAUGES[:8])
    assert termdesk("learn", *project, "--learner", learner).err == "Learnt from 16 decisions.\n"
    after = listed(termdesk, *project)
    assert preference(after) > preference(listed(termdesk, book)) + 0.1
    assert after == listed(termdesk, *project)


def test_no_decision_is_overturned(termdesk, book, decide):
    names = sorted(listed(termdesk, book))
    for seed in range(4):
        draw = random.Random(seed)
        chosen = draw.sample(names, draw.randint(5, len(names)) if seed else len(names))
        cut = draw.randint(0, len(chosen)) if seed else 0
        project = decide(chosen[:cut], chosen[cut:], f"{seed}.termdesk")
        rows = listed(termdesk, *project)
        assert [name for name in chosen if rows[name]["selected"]] == chosen[:cut]


def test_a_writer_who_only_rejects_keeps_the_other_kinds(termdesk, book, decide):
    before, after = listed(termdesk, book), listed(termdesk, *decide(rejected=GAUGES[:8]))
    assert preference(after) > preference(before)
    assert all(after[name]["selected"] for name in VALVES if before[name]["selected"])
    assert any(after[name]["selected"] for name in VALVES)


def test_a_list_of_approved_terms_does_not_flood_the_glossary(termdesk, book, decide):
    before = listed(termdesk, book)
    unlikely = [name for name, row in before.items() if not row["selected"]]
    after = listed(termdesk, *decide(unlikely[::3]))
    others = set(unlikely) - set(unlikely[::3])
    assert sum(after[name]["selected"] for name in others) < len(others) / 10


def test_the_doubtful_are_offered_and_never_the_decided(termdesk, decide):
    project = decide(VALVES[:8], GAUGES[:8])
    offers = termdesk("learn", *project, "--next", 5, "--format", "json").json
    rows = listed(termdesk, *project)
    undecided = rows.keys() - {*VALVES[:8], *GAUGES[:8]}
    doubts = sorted(abs(rows[name]["score"] - 0.4) for name in undecided)
    assert {offer["term"].lower() for offer in offers} <= undecided
    assert [abs(offer["score"] - 0.4) for offer in offers] == doubts[:5]


def test_off_and_reset_bring_back_the_models_scores(termdesk, book, decide):
    def scores(*options):
        return {name: row["score"] for name, row in listed(termdesk, *options).items()}

    project = decide(VALVES[:8], GAUGES[:8])
    learnt = scores(*project)
    assert termdesk("learn", *project, "--learner", "off").err == "Learning is off.\n"
    assert scores(*project) == scores(book) != learnt
    termdesk("learn", *project, "--learner", "bayesian")
    assert scores(*project) == learnt
    assert "starts after 5" in termdesk("learn", *project, "--reset").err
    assert scores(*project) == scores(book)
    assert not listed(termdesk, *project)[GAUGES[0]]["selected"]
    decide(GAUGES[:2], VALVES[8:12])  # Two are changed, and four are new.
    assert termdesk("learn", *project).err == "Learnt from 6 decisions.\n"


def test_what_is_learnt_goes_to_the_next_book_without_its_words(termdesk, decide, manual, tmp_path):
    file, following = tmp_path / "mine.termdesk-learnt", ("--project", tmp_path / "next.termdesk")
    assert termdesk("learn", *decide(VALVES[:8], GAUGES[:8]), "--save", file).status == 0
    words = {word for name in (*VALVES, *GAUGES) for word in name.split()}
    assert not words & set(re.findall(r"\w+", file.read_text()))
    assert file.stat().st_size < 10_000
    assert termdesk("learn", manual, *following, "--load", file).err.endswith("another book.\n")
    assert listed(termdesk, *following) != listed(termdesk, manual)
    termdesk("learn", *following, "--reset")
    assert listed(termdesk, *following) == listed(termdesk, manual)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[1, 2]", "is not a file of"),
        ('{"termdesk_learnt": 1, "leanings": {"index": {"uses": 1e300}}}', "is not a file of"),
        ('{"termdesk_learnt": 1, "x": ' + "[" * 100_000, "is not a file of"),
        ('{"termdesk_learnt": 2}', "newer TermDesk"),
    ],
    ids=["other", "absurd", "deep", "newer"],
)
def test_a_bad_file_changes_nothing(termdesk, decide, write, content, cause):
    project = decide(VALVES[:8], GAUGES[:8])
    outcome = termdesk("learn", *project, "--reset", "--load", write(content, "a.termdesk-learnt"))
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert termdesk("learn", *project).err == "Learnt from 16 decisions.\n"


def test_saving_needs_something_learnt_and_a_name_of_its_own(termdesk, book, decide, tmp_path):
    project, file = decide(VALVES[:2]), tmp_path / "a.termdesk-learnt"
    assert "Nothing has been learnt" in termdesk("learn", *project, "--save", file).err
    assert "must end in" in termdesk("learn", *project, "--save", book).err
    assert "--project" in termdesk("learn", book).err
    assert not file.exists()


def test_the_learner_needs_no_training_library():
    code = "import sys, termdesk.app.revising; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "termdesk.app.learning.taste" in loaded
    assert not {"torch", "sklearn", "scipy", "spacy", "lightgbm"} & set(loaded)


def test_verdicts_against_the_score_do_not_lift_the_hopeless():
    odds = np.append(np.linspace(-2, 1, 100), -6)
    table = np.column_stack([odds / 2, np.ones(len(odds))]).astype(np.float32)
    rows = np.arange(len(odds))
    features = Features(rows, odds, ["score", "readiness"], table, rows)
    verdicts = {row: row % 2 == 0 for row in range(100)}  # Whatever the score.
    taste = finish(learn_taste(features, verdicts, spreads()[Purpose.INDEX], {}))
    assert -6 < taste.odds[-1] < -3.5
