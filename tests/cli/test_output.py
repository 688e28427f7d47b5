import os
import subprocess
import sys
from contextlib import closing

import pytest

from termdesk.domain.decision import EDITABLE, Edit
from termdesk.store.project import Project

GUDGEON = "A gudgeon is a socket that holds a pin."


def run_into(output, *arguments):
    command = [sys.executable, "-m", "termdesk", *arguments]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


def test_an_unreadable_source_is_not_written_over(termdesk, write, tmp_path):
    write(GUDGEON)
    damaged = write("Nearly a Word file.", "draft.docx")
    outcome = termdesk("glossary", tmp_path, "-o", damaged)
    assert "is one of the files being read" in outcome.err
    assert damaged.read_text() == "Nearly a Word file."


def test_a_term_list_with_a_colleagues_decisions_is_not_written_over(termdesk, write, tmp_path):
    theirs = '[pintle]\ndecision = "accepted"\n'
    listed, project = write(theirs, "terms.toml"), ("--project", tmp_path / "p.termdesk")
    export = ("export-terms", write(GUDGEON), *project, "-o", listed)
    assert "import it first" in termdesk(*export).err
    assert listed.read_text() == theirs
    termdesk("import-terms", listed, *project)
    assert termdesk(*export).status == 0
    assert theirs in listed.read_text()


def test_a_closed_pipe_is_no_error(write):
    reader, pipe = os.pipe()
    os.close(reader)
    with os.fdopen(pipe, "wb") as output:
        assert run_into(output, "text", write(GUDGEON)) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
def test_a_full_disk_under_the_output_gets_a_sentence(write):
    with open("/dev/full", "wb") as output:  # noqa: PTH123
        outcome = run_into(output, "text", write(GUDGEON))
    assert outcome == (2, "The output cannot be written: no space left on device.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_file_name_need_not_be_unicode(termdesk, write, tmp_path):
    project = ("--project", tmp_path / "p.termdesk")
    termdesk("text", write(GUDGEON, os.fsdecode(b"caf\xe9.txt")), *project)
    termdesk("import-terms", write('[gudgeon]\ndecision = "accepted"', "t.toml"), *project)
    assert (
        "- gudgeon: **caf?.txt, line 1**" in termdesk("index", *project, "--format", "markdown").out
    )


def test_letters_with_strokes_are_filed_with_plain_ones(termdesk, write, tmp_path):
    project = ("--project", tmp_path / "p.termdesk")
    words = ("oil", "Ørsted", "oxide")
    listed = "".join(f'["{word}"]\ndecision = "accepted"\n' for word in words)
    termdesk("import-terms", write(listed, "t.toml"), *project)
    note = write("The oil is hot. We met Ørsted. The oxide is red.")
    glossary = termdesk("glossary", note, *project, "--format", "markdown").out
    assert "**Ørsted**" in glossary
    assert [line for line in glossary.splitlines() if line.startswith("## ")] == ["## O"]


def test_a_read_only_file_is_not_written_over(termdesk, write, monkeypatch):
    approved = write("Approved.", "glossary.md")
    approved.chmod(0o444)
    if os.access(approved, os.W_OK):  # The superuser may write to anything.
        monkeypatch.setattr(os, "access", lambda path, *_, **__: path != approved)
    assert "is read-only" in termdesk("glossary", write(GUDGEON), "-o", approved).err
    assert approved.read_text() == "Approved."


@pytest.mark.parametrize("command", ["check", "acronyms", "glossary", "extract"])
@pytest.mark.parametrize("text", ["Go.", "A baffle is a plate. Reset the HMI, then the baffle."])
def test_a_text_report_in_the_folder_is_not_read_as_a_source(termdesk, write, command, text):
    folder = write(text, "set/note.txt").parent
    termdesk(command, folder, "-o", folder / "report.txt")
    outcome = termdesk("text", folder)
    assert outcome.out.strip() == text
    assert "report.txt was exported by TermDesk" in outcome.err


def test_no_text_export_in_the_folder_is_read_as_a_source(termdesk, write):
    note, terms = write(GUDGEON, "set/note.md"), write("gudgeon\n", "terms.txt")
    for command in (["text"], ["compare"], ["evaluate", "--against", terms]):
        assert termdesk(*command, note, "-o", note.with_name(f"{command[0]}.txt")).status == 0
    assert GUDGEON in note.with_name("text.txt").read_text()
    assert termdesk("text", note.parent).out.strip() == GUDGEON


def test_nothing_of_a_project_is_written_over(termdesk, write, tmp_path):
    note, chapter, rfp = (write(GUDGEON, name) for name in ("a.md", "set/b.md", "rfp/c.md"))
    house, path = write("preferred,avoid\ngudgeon,eye\n", "house.csv"), tmp_path / "p.termdesk"
    with closing(Project(path)) as project:
        project.set_sources([note, chapter.parent])
        project.set_termbases([house])
        project.set_solicitation(rfp.parent)
    before = {file: file.read_bytes() for file in (chapter, rfp, house, path)}
    for file in (chapter, rfp, house):
        assert "choose another" in termdesk("glossary", note, "--project", path, "-o", file).err
    assert "choose another" in termdesk("glossary", note, "--format", "text", "-o", path).err
    assert {file: file.read_bytes() for file in before} == before


def test_a_project_started_by_compare_keeps_fixes_off_the_solicitation(termdesk, write, tmp_path):
    asked = "The Contractor shall clean the cooler."
    rfp, bid = write(asked, "bid/rfp.md"), write("We clean the cooler.", "bid/volume.md")
    project = ("--project", tmp_path / "p.termdesk")
    termdesk("compare", rfp, bid.parent, *project)
    house = write("preferred,avoid\nradiator,cooler\n", "house.csv")
    termdesk("check", *project, "--termbase", house, "--fix")
    assert (rfp.read_text(), bid.read_text()) == (asked, "We clean the radiator.")


def test_a_colleagues_work_on_a_decided_term_is_not_written_over(termdesk, write, tmp_path):
    ours, project = '[gudgeon]\ndecision = "accepted"\n', ("--project", tmp_path / "p.termdesk")
    termdesk("import-terms", write(ours, "terms.toml"), *project)
    listed = write(f'{ours}definition = "An eye."\n', "terms.toml")
    assert "import it first" in termdesk("export-terms", write(GUDGEON), *project, "-o", listed).err
    assert "An eye." in listed.read_text()


def test_every_field_survives_export_import_and_save_as(termdesk, write, tmp_path):
    values = {field: ("b", "a") if empty == () else 'x "y"' for field, empty in EDITABLE.items()}
    values["verdict"] = "rejected"
    first, second, listed = (tmp_path / name for name in ("a.termdesk", "b.termdesk", "t.toml"))
    with closing(Project(first)) as project:
        # Merged terms can come to share a wording.
        project.edit(Edit(key, "pin", *item) for key in ("pin", "peg") for item in values.items())
        decided = project.decisions()
    termdesk("export-terms", write(GUDGEON), "--project", first, "-o", listed)
    assert termdesk("import-terms", listed, "--project", second).status == 0
    with closing(Project(second)) as project, closing(project.save_as(first)) as copy:
        assert project.decisions() == copy.decisions() == decided


@pytest.mark.parametrize("text", ['[" "]\ndecision = "accepted"', f"x = {'9' * 5000}"], ids=len)
def test_an_odd_term_list_is_refused(termdesk, write, tmp_path, text):
    outcome = termdesk("import-terms", write(text, "t.toml"), "--project", tmp_path / "p.termdesk")
    assert (outcome.status, "t.toml" in outcome.err) == (2, True)


def test_a_name_that_is_too_long_is_an_error(termdesk, write, tmp_path):
    name, note = tmp_path / ("x" * 300), write(GUDGEON)
    for arguments in (
        ("check", note, "--write-baseline", name),
        ("learn", note, "--project", tmp_path / "p.termdesk", "--load", name),
        ("learn", "--project", name),
    ):
        assert termdesk(*arguments).status == 2
