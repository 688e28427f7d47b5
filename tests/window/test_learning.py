import pytest
from parts_manual import GAUGES, VALVES, parts_manual
from PySide6.QtWidgets import QFileDialog, QLineEdit


@pytest.fixture
def taught(writer, write):
    writer.open(write(parts_manual(), "parts.md"))
    writer.terms.filters.standing.setCurrentText("Unlikely too")
    writer.untaught = scores(writer)
    for names, key in ((VALVES[:4], "A"), (GAUGES[:4], "R")):
        for name in names:
            writer.pick(name)
            writer.press(key)
    return writer.wait()


def scores(writer):
    return {t.name: t.scores["glossary"] for t in writer.desk.terms if "glossary" in t.scores}


def choose(writer, text, path=None):
    next(a for a in writer.terms.learning.menu.actions() if a.iconText().startswith(text)).trigger()
    if path:
        dialog = writer.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
    writer.wait()


def test_the_window_and_the_command_line_learn_alike(taught, termdesk):
    assert taught.terms.learning.summary.text() == "Learnt from 8 decisions."
    assert scores(taught)[VALVES[9]] > taught.untaught[VALVES[9]]
    assert taught.desk.is_saved()
    project = "--project", taught.desk.project.path, "--format", "json"
    rows = termdesk("extract", *project, "--all").json
    assert {row["term"]: row["score"] for row in rows} == scores(taught)
    taught.press("Ctrl+J")
    offers = [row["term"] for row in termdesk("learn", *project).json]
    assert [term.name for term in taught.terms.table.rows[:10]] == offers
    assert taught.terms.table.current().name == offers[0]


def test_the_rows_in_view_stay_put_while_the_rest_are_ranked_again(taught):
    table, before = taught.terms.table, scores(taught)
    taught.press("Ctrl+J")
    reached = table.in_view().stop
    keys = [term.key for term in table.rows[:reached]]
    for _ in range(3):
        taught.press("R")
        taught.wait()
        assert [term.key for term in table.rows[:reached]] == keys
    assert table.current().key == keys[3]
    assert scores(taught) != before


def test_reset_and_off_can_be_undone_and_leave_the_decisions(taught):
    learnt = scores(taught)
    for command in ("Reset", "Off"):
        choose(taught, command)
        assert scores(taught) == taught.untaught
        assert taught.status(GAUGES[0]) == "✕ rejected"
        taught.press("Ctrl+Z")
        assert scores(taught.wait()) == learnt


def test_what_is_learnt_goes_to_the_next_book(taught, manual, tmp_path):
    choose(taught, "Save", file := tmp_path / "mine.termdesk-learnt")
    taught.until(file.exists)
    before = scores(taught.open(manual))
    assert taught.terms.learning.summary.text() == "Learning starts after 5 decisions."
    choose(taught, "Load", file)
    assert taught.terms.learning.summary.text() == "Learnt from another book."
    assert scores(taught) != before
